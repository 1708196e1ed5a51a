// Package problem is the one kind of error that reaches a user: an RFC 9457 problem with a stable
// code and a sentence that says what to do.
package problem

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/baize/baize/games"
)

// Problem is a request that was not carried out.
type Problem struct {
	Title  string            `json:"title"`
	Status int               `json:"status"`
	Code   string            `json:"code" doc:"Stable, for programs."`
	Detail string            `json:"detail" doc:"A sentence for people."`
	Moves  []json.RawMessage `json:"moves,omitzero" doc:"With a refused move: the moves that are legal now."`
}

// New makes a problem with any status.
func New(status int, code, format string, args ...any) *Problem {
	return &Problem{Title: http.StatusText(status), Status: status, Code: code, Detail: fmt.Sprintf(format, args...)}
}

// Invalid is a request that can never be right.
func Invalid(code, format string, args ...any) *Problem {
	return New(http.StatusUnprocessableEntity, code, format, args...)
}

// Conflict is a well-formed request that cannot be carried out now.
func Conflict(code, format string, args ...any) *Problem {
	return New(http.StatusConflict, code, format, args...)
}

// Problems that several packages give.
var (
	NoGame      = New(http.StatusNotFound, "game_not_found", "There is no such game, or it is still being played by someone else.")
	NoPlayer    = New(http.StatusNotFound, "player_not_found", "There is no such player.")
	Unavailable = New(http.StatusServiceUnavailable, "unavailable",
		"The house cannot answer just now, and a move may or may not have been made. Send it again with the same Idempotency-Key.")
)

// Of finds the problem in err, if a user should hear of it. A refusal by the rules is one.
func Of(err error) (*Problem, bool) {
	if refusal, ok := errors.AsType[*games.Refusal](err); ok {
		if refusal.Never {
			return Invalid(refusal.Code, "%s", refusal.Detail), true
		}
		return Conflict(refusal.Code, "%s", refusal.Detail), true
	}
	return errors.AsType[*Problem](err)
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus is how huma learns the HTTP status.
func (p *Problem) GetStatus() int { return p.Status }

// MediaType is the content type of a problem.
const MediaType = "application/problem+json"

// ContentType is how huma learns the content type.
func (*Problem) ContentType(string) string { return MediaType }
