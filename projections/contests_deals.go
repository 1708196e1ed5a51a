package projections

import (
	"database/sql"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// A contest's entries share one deal, whose commitment and seed are in the contest's events.
// The general queries of games, seeds and the log take what they need to know of that from here.
const (
	// dealColumns are a game's contest, and the seqs of the events that committed to its deal, revealed it and voided it.
	dealColumns = `contest,
	       iif(contest = '', commitment_seq, (SELECT c.no FROM contests c WHERE c.id = contest)),
	       iif(contest = '', ended_seq, (SELECT closed_seq FROM contests c WHERE c.id = contest)),
	       iif(contest = '', 0, (SELECT voided_seq FROM contests c WHERE c.id = contest))`
	// secretDealColumn is a game's contest, if that was open at the seq in the query's second parameter.
	secretDealColumn = `coalesce((SELECT c.id FROM contests c WHERE c.id = contest AND c.closed_seq NOT BETWEEN 1 AND ?2), '')`
	// selectSecretDeals gives the seq of each open contest's opening.
	selectSecretDeals = `SELECT no FROM contests WHERE closed_seq = 0`
	// partOfColumn is the contest that an event is of, if it is of no game.
	partOfColumn = `coalesce(line ->> 'contest', '')`
	// hasOwnDeal is true of a game that is not an entry.
	hasOwnDeal = `contest = ''`
)

// dealTargets are where a row's dealColumns go.
func (g *GameSummary) dealTargets() []any {
	return []any{&g.Contest, &g.CommitmentSeq, &g.RevealedSeq, &g.DealVoidSeq}
}

// partOfTarget is where a row's partOfColumn goes.
func partOfTarget(of *event.PartOf) *games.ID { return &of.Contest }

// LastBeforeSecretDeals gives the seq up to which a log of some size has no event of a contest that is open at its end.
func (v *Views) LastBeforeSecretDeals(size int64) (int64, error) {
	return selectOne(v, column[int64], `SELECT coalesce(min(no) - 1, ?1) FROM contests WHERE no <= ?1 AND closed_seq NOT BETWEEN 1 AND ?1`, size)
}

// FinishedEntries is RankedGames for a contest's entries, ranked or not.
func (v *Views) FinishedEntries(contest games.ID, in Seqs) ([]Score, error) {
	return selectAll(v, func(rows *sql.Rows, s *Score) error {
		return rows.Scan(append(s.targets(), &s.Disqualified, &s.Prize)...)
	},
		`SELECT `+scoreColumns+`score, ended_seq, `+rulingOfEntries+` AND ended_seq >= max(?, 1) AND ended_seq < ? ORDER BY ended_seq LIMIT ?`,
		contest, in.From, in.Before, ScoresAtOnce)
}
