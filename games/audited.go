package games

import "time"

// Report is what a game says of itself, for the audit to check against other games and the log.
type Report struct {
	// Samples are what chance gave besides cards. Over many games, they must be evenly spread.
	Samples []Sample
	// Draw is set from the opening of a public game whose entries are sealed and then drawn.
	Draw *DrawReport
}

// Sample is different values from 1 to Pool. Samples of one name are counted together.
type Sample struct {
	Name   string
	Pool   int
	Values []int
}

// DrawReport is the terms of a public draw, and what has come of it.
type DrawReport struct {
	// SealMove and DrawMove are the types of the house's two moves.
	SealMove, DrawMove string
	// ListMove, if set, is the type of a move by which the house logs a list that the terms have fixed. It may make that at any time.
	ListMove    string
	BeaconRound uint64
	// Final, if set, is the time from which staff cannot void the draw.
	Final time.Time
	// ListHash is of the sealed entries.
	ListHash string
	// Entries and Prizes are sentences on what dealing the game again has shown. Outcome names what was drawn.
	Entries, Outcome, Prizes string
	// EntriesCheck and OutcomeCheck name the first two in a verdict, if they are not "tickets" and "balls".
	EntriesCheck, OutcomeCheck string

	// Awarded counts the prizes that could be drawn again, and Remainder hashes the list among which that would be.
	Awarded   int
	Remainder func() string
	// Redraw is set if this draw is for a prize of another.
	Redraw *Redraw

	// Series names the chain of draws, if any, along which a jackpot passes from Previous to this one and on.
	Series               string
	Previous             ID
	Jackpot, NextJackpot Cents
}

// Redraw says which prize a draw gives out again.
type Redraw struct {
	First  ID     `json:"first" doc:"The raffle with which it all began, which is no redraw."`
	Of     ID     `json:"of" doc:"The raffle in which the prize was won."`
	Prize  int    `json:"prize" doc:"Its number there, from 1."`
	Reason string `json:"reason"`
}

func (t *table[O, S, M, F, V]) Report() Report {
	if audited, ok := t.rules.(Audited[S]); ok {
		return audited.Audit(t.state())
	}
	return Report{}
}
