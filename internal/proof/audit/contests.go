package audit

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
)

// contestBook follows contests through a whole log.
type contestBook struct {
	all map[games.ID]*contest
	// secret has those that are open, by commitment.
	secret map[string]*contest
	packer packer
	// standings are those of the contest that is wanted in full.
	wanted    games.ID
	standings []Place
}

type contest struct {
	opening, void, closing *event.Event
	stopped, followed      bool
	// withheld counts the lines that stand in for events of its entries.
	withheld int
	// entered, live and waiting are dropped at the close.
	entered map[games.PlayerID]int64
	live    int
	waiting [][]byte
	places  []Place
}

// Place is an entry in a contest's standings.
type Place struct {
	// Rank is 0 for an entry that is unranked.
	Rank   int            `json:"rank,omitzero"`
	Player games.PlayerID `json:"player"`
	Score  int64          `json:"score"`
	Game   games.ID       `json:"game"`

	unranked int // 1 if it is, so that it sorts last
	seq      int64
	inChips  bool
}

func (p Place) String() string {
	score := strconv.FormatInt(p.Score, 10)
	if p.inChips {
		score = games.Cents(p.Score).String()
	}
	if p.Rank == 0 {
		return fmt.Sprintf("unranked: %s with %s", p.Player, score)
	}
	return fmt.Sprintf("%d. %s with %s", p.Rank, p.Player, score)
}

// enterContestEvent books an event of a contest itself. The error is for rules that are not known.
func (b *books) enterContestEvent(e *event.Event) error {
	c := b.contests.all[e.Contest]
	switch {
	case e.Type == event.ContestOpened:
		_, err := b.catalog.Find(e.Kind, e.RulesVersion)
		b.add(b.openContest(e))
		return err
	case c == nil || c.closing != nil && e.Type != event.ContestVoided:
		b.add(failed(checkContests, e.Seq, "contest %.40s is not open: it has closed, or was never opened", e.Contest))
	case e.Type == event.ContestClosed:
		b.add(b.closeContest(c, e))
	case !e.By.IsStaff():
		b.add(failed(checkFormat, e.Seq, "only staff make a %s event", e.Type))
	case e.Type == event.ContestStopped:
		c.stopped = true
	default:
		c.void = cmp.Or(c.void, e)
		b.add(noteContestVoid(e))
	}
	return nil
}

func noteContestVoid(e *event.Event) *Check {
	return noted(noteVoid, e.Seq, "Contest %s was voided in event %d by %q, for the reason %q.", e.Contest, e.Seq, e.By, e.Reason)
}

func (b *books) openContest(e *event.Event) *Check {
	book := &b.contests
	if book.all == nil {
		book.all, book.secret = map[games.ID]*contest{}, map[string]*contest{}
	}
	if book.all[e.Contest] != nil {
		return failed(checkContests, e.Seq, "contest %.40s was opened before", e.Contest)
	}
	c := &contest{opening: e, entered: map[games.PlayerID]int64{}}
	book.all[e.Contest], book.secret[e.Commitment] = c, c
	b.repeats.note(commitment, e.Commitment, e.Seq)
	if e.By.IsStaff() {
		return nil
	}
	before := book.all[e.Follows]
	if e.By != event.House || before == nil || before.closing == nil || before.opening.Terms.RepeatMS == 0 || before.stopped || before.followed {
		return failed(checkContests, e.Seq, "no member of staff opened it, and it is not the next of a series")
	}
	before.followed = true
	return nil
}

func (b *books) closeContest(c *contest, e *event.Event) *Check {
	c.closing, c.entered = e, nil
	delete(b.contests.secret, c.opening.Commitment)
	switch seed, err := fair.ParseSeed(e.ServerSeed); {
	case err != nil || seed.Commitment() != c.opening.Commitment:
		return failed(checkSeed, e.Seq, "the seed revealed is not the one that the house committed to for contest %s", e.Contest)
	case c.withheld > 0:
		return failed(checkContests, e.Seq, "contest %s has closed, and the export still withholds %s of it", e.Contest, plural(c.withheld, "event"))
	case (e.Reason != "") != (c.void != nil):
		return failed(checkContests, e.Seq, "a close gives a reason exactly when its contest has been voided")
	case c.opening.Seq < b.restored && c.void == nil:
		return failed(checkContests, e.Seq, "the contest was not voided after the restore in event %d, though its seed may have been revealed", b.restored)
	case c.live > 0:
		return cmp.Or(checkClosing(c.opening, e), failed(checkContests, e.Seq, "it reveals the seed with %s still being played", plural(c.live, "game")))
	}
	return checkClosing(c.opening, e)
}

// closedEntries hands over the entries that a close has given their seed.
func (b *books) closedEntries(closing *event.Event) iter.Seq[packedEntry] {
	return func(yield func(packedEntry) bool) {
		c := b.contests.all[closing.Contest]
		if c == nil {
			return
		}
		waiting := c.waiting
		c.waiting = nil
		for _, lines := range waiting {
			b.finished++
			if !yield(packedEntry{c.opening, closing, lines}) {
				return
			}
		}
	}
}

// followContests is given every event of every game.
func (b *books) followContests(game *openGame, e *event.Event) {
	if !game.isEntry() {
		if c := b.contests.secret[e.Commitment]; c != nil {
			b.add(failed(checkContests, e.Seq, "this game has the seed of contest %s, which is still open", c.opening.Contest))
		}
		if e.Over {
			b.add(failed(checkDealing, e.Seq, seedKeptBack))
		}
		return
	}
	c := b.contests.all[game.start().Contest]
	switch {
	case c == nil:
		b.add(game.checkEntry())
		return
	case c.closing != nil:
		b.add(failed(checkContests, e.Seq, "it is a late move: the seed of contest %s was revealed in event %d", c.opening.Contest, c.closing.Seq))
		return
	case e.By.Player() != "" && (c.void != nil || c.opening.Seq < b.restored):
		b.add(failed(checkContests, e.Seq, "it is a late move: contest %s had been voided, or restored from a backup", c.opening.Contest))
	}
	player := game.start().By.Player()
	if e.Type == event.Started {
		game.Commitment = c.opening
		b.add(game.checkEntry())
		if first := c.entered[player]; first != 0 {
			b.add(failed(checkContests, e.Seq, "it is a second entry: %s entered contest %s in event %d", player, c.opening.Contest, first))
		}
		c.entered[player] = e.Seq
		c.live++
	}
	if game.over() {
		c.live--
		b.placeEntry(c, game)
	}
}

// placeEntry scores an entry by its logged facts, which are dealt again at the close.
func (b *books) placeEntry(c *contest, game *openGame) {
	table, fault := game.standing()
	if fault != nil {
		b.add(fault)
		return
	}
	status := table.Status()
	place := Place{Player: table.Player(), Score: status.Score, Game: table.ID(), seq: table.Start.Seq}
	if kind, err := b.catalog.Find(table.Start.Kind, table.Start.RulesVersion); err == nil {
		place.inChips = kind.Abilities().Chips
	}
	if !status.Ranked {
		place.unranked = 1
	}
	c.places, c.waiting = append(c.places, place), append(c.waiting, b.contests.packer.pack(game.Events))
}

// rank gives a contest's standings as the log ends, without the players who are banned then.
func (b *books) rank(c *contest) []Place {
	places := slices.DeleteFunc(slices.Clone(c.places), func(p Place) bool { return b.players[p.Player] != nil && b.players[p.Player].banned })
	slices.SortFunc(places, func(a, b Place) int {
		return cmp.Or(a.unranked-b.unranked, cmp.Compare(b.Score, a.Score), cmp.Compare(a.seq, b.seq))
	})
	for i := 0; i < len(places) && places[i].unranked == 0 && c.void == nil; i++ {
		places[i].Rank = i + 1
		if i > 0 && places[i].Score == places[i-1].Score {
			places[i].Rank = places[i-1].Rank
		}
	}
	return places
}

func (b *books) finishContests() {
	const listed = 10
	open := 0
	for _, id := range slices.Sorted(maps.Keys(b.contests.all)) {
		c := b.contests.all[id]
		places, state := b.rank(c), "closed"
		if id == b.contests.wanted {
			b.contests.standings = append([]Place{}, places...)
		}
		if c.closing == nil {
			open, state = open+1, "still open"
		}
		if c.closing == nil && c.opening.ClosesAt.Time().Add(overdueAfter).Before(b.now.Time()) {
			state = "overdue: it should have closed at " + c.opening.ClosesAt.String()
		}
		var top []string
		for _, place := range places[:min(listed, len(places))] {
			top = append(top, place.String())
		}
		finished := plural(len(places), "finished game")
		if banned := len(c.places) - len(places); banned > 0 {
			finished += ", not counting " + plural(banned, "banned player")
		}
		if c.withheld > 0 {
			finished = "its entries withheld"
			b.doubt("What is in the %s withheld for contest %s: that takes an export made after its close.", plural(c.withheld, "event"), id)
		}
		b.add(noted(noteStandings, c.opening.Seq, "Contest %s, %q, is %s, with %s. %s",
			id, c.opening.Terms.Title, state, finished, strings.Join(top, "; ")))
	}
	if len(b.contests.all) == 0 {
		return
	}
	b.conclude(passed(checkContests, "In %s, every entrant had the same deal and entered once, nobody moved after the close, and no seed was revealed before it.",
		plural(len(b.contests.all), "contest")))
	b.doubt(contestDoubt)
	if open > 0 {
		b.doubt("That the entries of %s follow from the seed, which is secret until the close.", plural(open, "open contest"))
	}
}
