package audit

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests/contest"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/seasons/season"
	"github.com/baize/baize/internal/standings/rank"
)

// contestAudit holds a whole log to the rules of contests, deals each entry again at its close, and works out the standings.
type contestAudit struct {
	*export
	book    *contest.Book
	entries map[games.ID]*contestEntries
	// secret has the contests that are open, by commitment.
	secret map[string]games.ID
	packer packer
	// prizesDue is the event that has to come next, if the last one has changed who is owed a prize.
	prizesDue  *event.Event
	paidPrizes bool
}

type contestEntries struct {
	// withheld counts the lines that stand in for their events.
	withheld int
	// waiting has the finished entries, packed, until the close reveals their seed.
	waiting [][]byte
	places  []contest.Place
}

func newContestAudit(x *export) *contestAudit {
	return &contestAudit{export: x, book: contest.NewBook(), entries: map[games.ID]*contestEntries{}, secret: map[string]games.ID{}}
}

// Place is an entry in a contest's standings.
type Place struct {
	// Rank is 0 for an entry that is unranked.
	Rank   int            `json:"rank,omitzero"`
	Player games.PlayerID `json:"player"`
	Score  int64          `json:"score"`
	Game   games.ID       `json:"game"`
	contest.Ruling

	inChips bool
}

func (p Place) String() string {
	score := strconv.FormatInt(p.Score, 10)
	if p.inChips {
		score = games.Cents(p.Score).String()
	}
	if p.Prize != 0 {
		score += " and a prize of " + p.Prize.String()
	}
	if p.Disqualified != "" {
		return fmt.Sprintf("disqualified: %s with %s", p.Player, score)
	}
	if p.Rank == 0 {
		return fmt.Sprintf("unranked: %s with %s", p.Player, score)
	}
	return fmt.Sprintf("%d. %s with %s", p.Rank, p.Player, score)
}

func (*contestAudit) owns(e *event.Event) bool { return e.Contest != "" }

func (*contestAudit) dealt(*event.Game, Record) {}

func (c *contestAudit) take(e *event.Event, game *openGame) error {
	var start *event.Event
	if game != nil {
		start = game.start()
	}
	id := contest.Of(e, start)
	before := c.book.All[id]
	wasOpen := before != nil && before.Closing == nil
	// A ruling may be on an entry that is withheld.
	if before == nil || e.Player == "" || c.entries[id].withheld == 0 {
		c.add(brokenRule(e, c.book.Check(e, start)))
	}
	c.book.Apply(e, start)
	defer c.followPrizes(e)
	switch isRuling := e.Type == event.Disqualified || e.Type == event.Reinstated; {
	case game != nil && id == "" && c.secret[e.Commitment] != "":
		c.add(failed(checkContests, e.Seq, "this game has the seed of contest %s, which is still open", c.secret[e.Commitment]))
	case game != nil && wasOpen:
		c.takeEntry(before, game, e)
	case e.Type == event.ContestOpened && before == nil:
		c.entries[id], c.secret[e.Commitment] = new(contestEntries), id
		c.books.repeats.note(commitment, e.Commitment, e.Seq)
		_, err := c.Catalog.Find(e.Kind, e.RulesVersion)
		return err
	case e.Type == event.ContestClosed && wasOpen:
		c.takeClosing(before.Opening, e)
	case (e.Type == event.ContestStopped || e.Type == event.ContestVoided || isRuling) && !e.By.IsStaff():
		c.add(failed(checkFormat, e.Seq, "only staff make a %s event", e.Type))
	case e.Type == event.ContestVoided:
		c.add(noteContestVoid(e))
	case isRuling:
		c.add(noted(noteRuling, e.Seq, "In event %d, %q %s the entry of %s in contest %s, for the reason %q.", e.Seq, e.By, e.Type, e.Player, e.Contest, e.Reason))
	}
	return nil
}

// takeEntry scores a finished entry by its logged facts, which are dealt again at the close.
func (c *contestAudit) takeEntry(state *contest.State, game *openGame, e *event.Event) {
	if e.Type == event.Started {
		game.Commitment = state.Opening
		c.add(game.checkEntry())
	}
	if !game.over() {
		return
	}
	ended, fault := game.standing()
	if fault != nil {
		c.add(fault)
		return
	}
	status := ended.Status()
	entries := c.entries[state.Opening.Contest]
	key := rank.Key{Ranked: status.Ranked, Score: status.Score, Started: ended.Start.Seq}
	entries.places = append(entries.places, contest.Place{Player: ended.Player(), Game: ended.ID(), Key: key})
	entries.waiting = append(entries.waiting, c.packer.pack(game.Events))
}

func (c *contestAudit) takeClosing(opening, closing *event.Event) {
	delete(c.secret, opening.Commitment)
	entries := c.entries[closing.Contest]
	switch seed, err := fair.ParseSeed(closing.ServerSeed); {
	case err != nil || seed.Commitment() != opening.Commitment:
		c.add(failed(checkSeed, closing.Seq, "the seed revealed is not the one that the house committed to for contest %s", closing.Contest))
	case entries.withheld > 0:
		c.add(failed(checkContests, closing.Seq, "contest %s has closed, and the export still withholds %s of it", closing.Contest, plural(entries.withheld, "event")))
	}
	for _, packed := range entries.waiting {
		c.books.finished++
		c.work.Go(func() error {
			events, err := unpack(packed)
			if err != nil {
				return fmt.Errorf("an entry of contest %s: %w", closing.Contest, err)
			}
			return c.dealAgain(Record{Commitment: opening, Closing: closing, Events: events})
		})
	}
	entries.waiting = nil
}

// ranked gives a contest's standings as the log has them so far.
func (c *contestAudit) ranked(id games.ID) []contest.Place {
	return c.book.All[id].Standings(c.entries[id].places, func(player games.PlayerID) bool { return c.books.banned[player] })
}

// standings gives a contest's ranked places in the form that a verdict shows.
func (c *contestAudit) standings(id games.ID) []Place {
	state := c.book.All[id]
	inChips := abilitiesOf(c.Catalog, state.Opening).Chips
	return lo.Map(c.ranked(id), func(p contest.Place, _ int) Place {
		return Place{Rank: p.Rank, Player: p.Player, Score: p.Score, Game: p.Game, Ruling: state.Rulings[p.Player], inChips: inChips}
	})
}

// resultsIn gives the results of a season's contests.
func (c *contestAudit) resultsIn(id games.ID) (results []season.Result) {
	for _, state := range c.book.All {
		if state.Opening.Season == id && state.Counts() {
			results = append(results, contest.ResultOf(c.ranked(state.Opening.Contest)))
		}
	}
	return results
}

// addStandings gives a verdict on an export the whole standings that the auditor asked for, if any.
func (x *export) addStandings(verdict *Verdict) error {
	c := featureOf[*contestAudit](x)
	switch {
	case c.book.All[x.StandingsOf] != nil:
		verdict.Standings = c.standings(x.StandingsOf)
	case x.StandingsOf != "" && verdict.OK:
		return fmt.Errorf("it has no contest %.40q", x.StandingsOf)
	}
	return featureOf[*seasonAudit](x).addTable(verdict)
}

func (c *contestAudit) finish() {
	if len(c.book.All) == 0 {
		return
	}
	for _, id := range slices.Sorted(maps.Keys(c.book.All)) {
		c.describe(id)
	}
	c.finishPrizes()
	c.conclude(passed(checkContests, "In %s, every entrant had the same deal and entered once, nobody moved before the opening or after the close, and no seed was revealed before it.",
		plural(len(c.book.All), "contest")))
	c.doubt(contestDoubt)
	if open := len(c.secret); open > 0 {
		c.doubt("That the entries of %s follow from the seed, which is secret until the close.", plural(open, "open contest"))
	}
}

// describe notes where a contest stands at the end of the log, with its first ten places.
func (c *contestAudit) describe(id games.ID) {
	opening, entries, places := c.book.All[id].Opening, c.entries[id], c.standings(id)
	phase := "still open"
	if c.book.All[id].Closing != nil {
		phase = "closed"
	} else if opening.ClosesAt.Time().Add(overdueAfter).Before(c.books.now.Time()) {
		phase = "overdue: it should have closed at " + opening.ClosesAt.String()
	}
	var top []string
	for _, place := range places[:min(10, len(places))] {
		top = append(top, place.String())
	}
	finished := plural(len(places), "finished game")
	if banned := len(entries.places) - len(places); banned > 0 {
		finished += ", not counting " + plural(banned, "banned player")
	}
	if entries.withheld > 0 {
		finished = "its entries withheld"
		c.doubt("What is in the %s withheld for contest %s: that takes an export made after its close.", plural(entries.withheld, "event"), id)
	}
	c.add(noted(noteStandings, opening.Seq, "Contest %s, %q, is %s, with %s. %s", id, opening.Terms.Title, phase, finished, strings.Join(top, "; ")))
}
