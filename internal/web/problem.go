package web

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/sheet"
)

// Problem is a request that was not carried out, as in RFC 9457.
type Problem struct {
	Title    string            `json:"title"`
	Status   int               `json:"status"`
	Code     string            `json:"code" doc:"Stable, for programs."`
	Detail   string            `json:"detail" doc:"A sentence for people."`
	Moves    []json.RawMessage `json:"moves,omitzero" doc:"With a refused move: the moves that are legal now."`
	Question *sheet.Excerpt    `json:"question,omitzero" doc:"With a file that is in doubt: its first rows, the cause, and a proposal."`
}

func newProblem(status int, code, detail string) *Problem {
	return &Problem{Title: http.StatusText(status), Status: status, Code: code, Detail: detail}
}

var statuses = map[games.Ground]int{
	games.ByTheRules:   http.StatusConflict,
	games.Malformed:    http.StatusBadRequest,
	games.Unidentified: http.StatusUnauthorized,
	games.Forbidden:    http.StatusForbidden,
	games.NotFound:     http.StatusNotFound,
	games.Outdated:     http.StatusPreconditionFailed,
	games.TooLarge:     http.StatusRequestEntityTooLarge,
	games.TooSlow:      http.StatusRequestTimeout,
	games.TooMany:      http.StatusTooManyRequests,
	games.Unavailable:  http.StatusServiceUnavailable,
}

// problemOf is the one place where a refusal gets its HTTP status. It gives nil for any other error.
func problemOf(err error) *Problem {
	refusal, ok := errors.AsType[*games.Refusal](err)
	if !ok {
		return nil
	}
	if refusal.Never {
		p := newProblem(http.StatusUnprocessableEntity, refusal.Code, refusal.Detail)
		if question, ok := errors.AsType[*sheet.QuestionError](err); ok {
			p.Question = &question.Excerpt
		}
		return p
	}
	p := newProblem(statuses[refusal.Ground], refusal.Code, refusal.Detail)
	if illegal, ok := errors.AsType[*house.IllegalMoveError](err); ok {
		p.Moves = append([]json.RawMessage{}, illegal.Legal...)
	}
	return p
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus is how huma learns the HTTP status.
func (p *Problem) GetStatus() int { return p.Status }

const problemType = "application/problem+json"

// ContentType is how huma learns the content type.
func (*Problem) ContentType(string) string { return problemType }
