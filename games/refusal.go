package games

import (
	"errors"
	"fmt"
)

// Refusal is the one kind of error that reaches a user, from the rules or from the platform: a stable
// code for programs and a sentence for the person.
type Refusal struct {
	Code   string
	Detail string
	// Never is set when no state of the game could make the request right.
	Never bool
	// Ground is left zero by a game's rules.
	Ground Ground
}

func (r *Refusal) Error() string { return r.Detail }

// Ground is the sort of reason for which a request is refused.
type Ground int

// The grounds.
const (
	ByTheRules   Ground = iota // it cannot be done now, or if Never is set, at all
	Malformed                  // it could not be read
	Unidentified               // nobody is known to have sent it
	Forbidden                  // it is not the sender's to make
	NotFound
	Outdated // the game has moved on from the version that it names
	TooLarge
	TooSlow
	TooMany
	Unavailable // it may be sent again
)

// Refuse turns a request down on this ground.
func (g Ground) Refuse(code, format string, args ...any) error {
	return &Refusal{Code: code, Detail: fmt.Sprintf(format, args...), Ground: g}
}

// ErrUnavailable answers a request that the house could not finish.
var ErrUnavailable = Unavailable.Refuse("unavailable",
	"The house cannot answer just now, and a move may or may not have been made. Send it again with the same Idempotency-Key.")

// RefusedForNow reports whether err turns down something well-formed, that the state of play does not allow.
func RefusedForNow(err error) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Ground == ByTheRules && !refusal.Never
}

// Refuse turns down a well-formed move that cannot be played now.
func Refuse(code, format string, args ...any) error {
	return &Refusal{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// Invalid turns down a move or an option that can never be right.
func Invalid(code, format string, args ...any) error {
	return &Refusal{Code: code, Detail: fmt.Sprintf(format, args...), Never: true}
}

// Afford refuses a price that is more than the seat holds.
func (s Seat) Afford(price Cents) error {
	if price > s.Balance {
		return Refuse("insufficient_funds", "That costs %v and you have %v.", price, s.Balance)
	}
	return nil
}
