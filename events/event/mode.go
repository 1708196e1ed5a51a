package event

import "github.com/baize/baize/games"

// Mode is how a game is played. It is fixed by the game's first event and its rules.
type Mode int

// The modes.
const (
	ModeSolo     Mode = iota // one player, with their wallet
	ModePractice             // one player, with a purse and a deal that they may know
	ModeEntry                // one player's entry in a contest, with a purse
	ModeSeated               // several players at a table, each with their wallet
	ModePublic               // opened by the house or staff, for everyone
)

// ModeOf gives the mode that a started event asks for. The event alone does not show that a game has
// seats, so this gives ModeSolo where the Game has ModeSeated.
func ModeOf(start *Event) Mode {
	switch {
	case start.By.Player() == "":
		return ModePublic
	case start.Contest != "":
		return ModeEntry
	case start.Practice != nil:
		return ModePractice
	}
	return ModeSolo
}

// FromPurse reports whether the game plays from a purse of its own, and so touches no wallet.
func (m Mode) FromPurse() bool { return m == ModePractice || m == ModeEntry }

// Shared reports whether the game has no one owner.
func (m Mode) Shared() bool { return m == ModeSeated || m == ModePublic }

// PartOf names what a game is an entry in, or what an event is of, as the API's answers give it.
type PartOf struct {
	Contest games.ID `json:"contest,omitzero" doc:"The contest that this is an entry in, or that it concerns."`
}

// PartOf names the contest that the game is an entry in, if any.
func (g *Game) PartOf() PartOf { return PartOf{Contest: g.Start.Contest} }

// ErrDealSecret refuses what takes the seed of a finished entry, while others may still play its deal.
var ErrDealSecret = games.Refuse("contest_open", "This takes the seed, which is revealed when the contest closes.")
