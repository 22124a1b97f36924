package api

import (
	"strings"

	"example.com/takg/core/estimate"
	"example.com/takg/core/model"
)

type estimateRequest struct {
	Texts  []string       `json:"texts"`
	Entity string         `json:"entity"`
	Facts  map[string]any `json:"facts"`
}

func estimateTargets(session *model.Session, body []byte) (any, error) {
	var request estimateRequest
	if err := decode(body, &request); err != nil {
		return nil, err
	}
	named, err := namedValues(request.Facts, "facts")
	if err != nil {
		return nil, err
	}
	facts := make(map[string]string, len(named))
	for name, values := range named {
		facts[name] = strings.Join(values, "|")
	}
	return session.Estimate(estimate.Request{Texts: request.Texts, Entity: request.Entity, Facts: facts})
}
