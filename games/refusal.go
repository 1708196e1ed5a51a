package games

import "fmt"

// Refusal is the rules saying no: a stable code for programs and a sentence for the player.
type Refusal struct {
	Code   string
	Detail string
	// Never is set when no state of the game could make the request right.
	Never bool
}

func (r *Refusal) Error() string { return r.Detail }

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
