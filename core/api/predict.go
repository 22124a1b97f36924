package api

import (
	"encoding/json"
	"strconv"

	"example.com/takg/core/api/code"
	"example.com/takg/core/model"
	"example.com/takg/core/rank"
)

// maxListed bounds candidates × pieces of evidence, so that a short request
// cannot ask for a response that fills a Worker's memory.
const maxListed = 100_000

// bytesPerPiece is about how much text gives a candidate one piece of evidence.
const bytesPerPiece = 4

type predictRequest struct {
	Text     *string        `json:"text"`
	Top      int            `json:"top"`
	Evidence any            `json:"evidence"`
	Where    map[string]any `json:"where"`
}

func predict(session *model.Session, body []byte, entities int) (any, error) {
	query := model.DefaultQuery()
	request := predictRequest{Top: query.Top}
	err := decode(body, &request)
	if err != nil {
		return nil, err
	}
	if request.Text == nil {
		return nil, badQuery("text is missing")
	}
	query.Top = request.Top
	if request.Evidence != nil {
		if query.Evidence, err = evidenceLimit(request.Evidence); err != nil {
			return nil, err
		}
	}
	if query.Where, err = namedValues(request.Where, "where"); err != nil {
		return nil, err
	}
	if len(*request.Text) <= model.MaxText && min(query.Top, entities)*pieces(*request.Text, query.Evidence) > maxListed {
		return nil, &failure{code.TooLong, "the response would be too long; lower top or evidence"}
	}
	return session.Predict(*request.Text, query)
}

func evidenceLimit(value any) (int, error) {
	if value == "all" {
		return rank.AllEvidence, nil
	}
	number, _ := value.(json.Number)
	limit, err := strconv.Atoi(number.String())
	if err != nil || limit < 0 {
		return 0, badQuery(`evidence must be a whole number or "all"`)
	}
	return limit, nil
}

// pieces is about how many pieces of evidence each candidate will list.
func pieces(text string, limit int) int {
	if limit == rank.AllEvidence {
		return len(text) / bytesPerPiece
	}
	return min(limit, len(text)/bytesPerPiece)
}
