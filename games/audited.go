package games

// Audited is a game with more to tell an auditor than that its moves were legal.
type Audited[State any] interface {
	Audit(*State) Report
}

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
	BeaconRound        uint64
	// ListHash is of the sealed entries.
	ListHash string
	// Entries and Prizes are sentences on what dealing the game again has shown. Outcome names what was drawn.
	Entries, Outcome, Prizes string

	// Series names the chain of draws, if any, along which a jackpot passes from Previous to this one and on.
	Series               string
	Previous             ID
	Jackpot, NextJackpot Cents
}

// ReportOf gives a table's report, which is empty unless its game is Audited.
func ReportOf(t Table) Report {
	if own, ok := t.(interface{ report() Report }); ok {
		return own.report()
	}
	return Report{}
}

func (t *table[O, S, M, F, V]) report() Report {
	if audited, ok := t.rules.(Audited[S]); ok {
		return audited.Audit(t.state)
	}
	return Report{}
}
