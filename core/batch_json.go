package core

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"example.com/takg/core/graph"
	"example.com/takg/core/rank"
)

// JSONLines writes each prediction as one line of JSON. It spells out the
// fields, to spare each row the cost of reflection.
func JSONLines() Format {
	return Format{Row: func(buffer []byte, row *BatchRow) []byte {
		return append(appendPrediction(buffer, row.Prediction), '\n')
	}}
}

func appendPrediction(b []byte, p *rank.Prediction) []byte {
	if p.Best == nil {
		b = append(b, `{"best":null`...)
	} else {
		b = appendString(b, `{"best":`, *p.Best)
	}
	b = appendObjects(b, `,"named":`, p.Named, appendNamed)
	return append(appendObjects(b, `,"candidates":`, p.Candidates, appendCandidate), '}')
}

func appendNamed(b []byte, n *rank.Named) []byte {
	return appendInt(appendInt(appendString(b, `"id":`, n.ID), `,"start":`, n.Start), `,"end":`, n.End)
}

func appendCandidate(b []byte, c *rank.Candidate) []byte {
	b = appendString(b, `"id":`, c.ID)
	b = appendString(b, `,"name":`, c.Name)
	b = appendFloat(b, `,"probability":`, c.Probability)
	b = appendFloat(b, `,"score":`, c.Score)
	b = appendFloat(b, `,"bias":`, c.Bias)
	b = appendFloat(b, `,"rest":`, c.Rest)
	return appendObjects(b, `,"evidence":`, c.Evidence, appendEvidence)
}

func appendEvidence(b []byte, e *rank.Evidence) []byte {
	b = appendInt(b, `"start":`, e.Start)
	b = appendInt(b, `,"end":`, e.End)
	b = appendString(b, `,"text":`, e.Text)
	b = appendString(b, `,"left":`, e.Left)
	b = appendString(b, `,"right":`, e.Right)
	b = appendObjects(b, `,"path":`, e.Path, appendHop)
	return appendFloat(b, `,"weight":`, e.Weight)
}

func appendHop(b []byte, h *graph.Hop) []byte {
	b = appendString(appendString(b, `"relation":`, h.Relation), `,"to":`, h.To)
	if h.Inferred {
		b = append(b, `,"inferred":true`...)
	}
	return b
}

func appendObjects[T any](b []byte, key string, items []T, appendFields func([]byte, *T) []byte) []byte {
	b = append(append(b, key...), '[')
	for i := range items {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(appendFields(append(b, '{'), &items[i]), '}')
	}
	return append(b, ']')
}

func appendInt(b []byte, key string, value int) []byte {
	return strconv.AppendInt(append(b, key...), int64(value), 10)
}

// appendFloat spells a number as JavaScript and encoding/json do.
func appendFloat(b []byte, key string, value float64) []byte {
	if size := math.Abs(value); size == 0 || 1e-6 <= size && size < 1e21 {
		return strconv.AppendFloat(append(b, key...), value, 'f', -1, 64)
	}
	b = strconv.AppendFloat(append(b, key...), value, 'e', -1, 64)
	if last := len(b) - 1; string(b[last-3:last]) == "e-0" {
		return append(b[:last-1], b[last])
	}
	return b
}

// appendString leaves to encoding/json the rare string that needs an escape.
func appendString(b []byte, key, value string) []byte {
	b = append(b, key...)
	for _, r := range value {
		if r < ' ' || r == '"' || r == '\\' || r == '\u2028' || r == '\u2029' || r == '\uFFFD' {
			var escaped strings.Builder
			encoder := json.NewEncoder(&escaped)
			encoder.SetEscapeHTML(false)
			_ = encoder.Encode(value) // a string always can be
			return append(b, strings.TrimSuffix(escaped.String(), "\n")...)
		}
	}
	return append(append(append(b, '"'), value...), '"')
}
