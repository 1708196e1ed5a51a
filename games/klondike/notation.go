package klondike

import (
	"strconv"
	"strings"

	"github.com/baize/baize/games"
)

// The notation's short names for the waste and for the moving card's own foundation.
const (
	wasteMark      = "w"
	foundationMark = "f"
)

// ParseStep reads one step of a written line of play, such as "draw", "t1>t6", "w>f", "t7>t4:2",
// "fC>t4" or "flip:t3". The view says which foundation "f" means. Whether the move can be played
// is left to the rules.
func ParseStep(step string, view View) (Move, error) {
	switch action := Action(step); action {
	case Draw, Undo, Finish, Leave:
		return Move{Type: action}, nil
	}
	route, suffix, hasSuffix := strings.Cut(step, ":")
	if Action(route) == Flip {
		move := Move{Type: Flip, Pile: Pile(suffix)}
		return move, move.checkForm()
	}
	from, to, ok := strings.Cut(route, ">")
	if !ok {
		return Move{}, unreadable(step)
	}
	count := 1
	if hasSuffix {
		var err error
		if count, err = strconv.Atoi(suffix); err != nil {
			return Move{}, unreadable(step)
		}
	}
	move := Carry(Pile(from), Pile(to), count)
	if from == wasteMark {
		move.From = Waste
	}
	if to == foundationMark {
		var err error
		if move.To, err = view.foundationFor(move.From); err != nil {
			return Move{}, err
		}
	}
	return move, move.checkForm()
}

func unreadable(step string) error {
	return games.Invalid("invalid_step", "%.40q is not a step. Write one like draw, t1>t6, w>f, t7>t4:2 or fC>t4.", step)
}

// foundationFor names the foundation to which the top card of a pile belongs.
func (v *View) foundationFor(from Pile) (Pile, error) {
	if err := from.check(); err != nil {
		return "", err
	}
	at := from.spot()
	pile := v.pile(at)
	switch {
	case len(pile) == 0:
		return "", errEmptyPile
	case at.inTableau() && v.FaceDown[at] == len(pile):
		return "", errMoveFaceDown
	}
	return Foundation(pile[len(pile)-1].Suit()), nil
}
