package audit

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
)

// Record is one game's events, with the commitment that it used if that is an event of its own.
type Record struct {
	Commitment *event.Event
	// An entry plays a deal that it shares with others: an earlier event commits to its seed, and Closing reveals it.
	Closing *event.Event
	// DealVoid is set for an entry whose shared deal was voided, before its Closing or after.
	DealVoid *event.Event
	Events   []*event.Event
}

func (r Record) start() *event.Event { return r.Events[0] }
func (r Record) last() *event.Event  { return r.Events[len(r.Events)-1] }
func (r Record) over() bool          { return r.last().Ends() }

// revealing gives the event that has the game's seed, or nil.
func (r Record) revealing() *event.Event {
	switch {
	case r.isEntry():
		return r.Closing
	case r.last().ServerSeed != "":
		return r.last()
	}
	return nil
}

func (r Record) closedAsIdle() bool {
	last := r.last()
	return last.By == event.House && bytes.Equal(last.Move, event.LeaveMove) && r.start().IdleMS > 0 && last.Version < event.MaxGameEvents
}

// ownsCommitment reports whether the game makes its commitment as it starts. A practice game
// promises nothing, and a public one has no client seed yet.
func (r Record) ownsCommitment() bool {
	return r.mode() == event.ModePractice || r.mode() == event.ModePublic
}

// mode is event.ModeSolo for a seated game too.
func (r Record) mode() event.Mode { return event.ModeOf(r.start()) }

// abilitiesOf gives the abilities of the rules that an event names, or none if the catalog lacks those.
func abilitiesOf(catalog games.Catalog, e *event.Event) games.Abilities {
	kind, err := catalog.Find(e.Kind, e.RulesVersion)
	if err != nil {
		return games.Abilities{}
	}
	return kind.Abilities()
}

// check audits a game whose seed is revealed or whose decks are sealed, and adds what is wrong with it, or that staff ended it, to f.
// It gives the game as dealt again, if that went well. The error is for rules that are not known.
func (a Auditor) check(r Record, f *findings) (_ *dealer.Dealer, err error) {
	defer containPanic(&err)
	game, err := event.NewGame(a.Catalog, r.start())
	if cannotJudge(err) {
		return nil, err
	}
	var d *dealer.Dealer
	var note *Check
	fault := r.checkCommitment()
	if fault == nil && err != nil {
		fault = failed(checkDealing, r.start().Seq, "the game could not have started: %v", err)
	}
	if fault == nil {
		d, fault = r.dealerFor(game, a.Chain)
	}
	for i := 0; i < len(r.Events) && fault == nil; i++ {
		if err := a.yield(); err != nil {
			return nil, err
		}
		var latest *Check
		latest, fault = dealAgain(d, r.Events[i])
		note = cmp.Or(latest, note)
	}
	f.add(cmp.Or(fault, note))
	if fault != nil {
		return nil, nil
	}
	return d, nil
}

// Game audits one game's events, without asking whether they are in a signed log.
func (a Auditor) Game(r Record) (Verdict, error) {
	a.yield = func() error { return nil }
	f := new(findings)
	err := a.describeGame(r, f)
	return f.verdict(), err
}

// describeGame audits one game, over or not, and says in full what was found.
func (a Auditor) describeGame(r Record, f *findings) error {
	if _, err := a.Catalog.Find(r.start().Kind, r.start().RulesVersion); err != nil && r.start().Type == event.Started {
		return err
	}
	abilities := abilitiesOf(a.Catalog, r.start())
	isSealed := abilities.Sealed
	defer r.doubt(f, abilities.Seats, isSealed)
	fault := r.checkCommitment()
	if fault == nil && !isSealed {
		f.add(r.describeCommitment())
	}
	r.describeVoid(f)
	if r.revealing() == nil && !isSealed {
		f.seedMissing = true
		f.add(fault)
		open := &openGame{Record: r, catalog: a.Catalog}
		for i := range r.Events {
			if err := a.yield(); err != nil {
				return err
			}
			open.Events = r.Events[:i+1]
			open.standing()
		}
		f.add(open.describeUnfinished(r.last().At))
		return nil
	}
	dealt, err := a.check(r, f)
	if dealt == nil {
		return err
	}
	if isSealed {
		r.describeDecks(dealt, f)
	} else {
		f.add(passed(checkSeed, "The seed revealed in event %d hashes to that commitment.", r.revealing().Seq))
		f.add(passed(checkDealing,
			"All %d events were dealt again from the seed, under version %d of the rules of %s: every move was legal, and every card, ball and payment matches.",
			len(r.Events), r.start().RulesVersion, r.start().Kind))
	}
	if r.closedAsIdle() {
		f.add(noted(noteIdle, r.last().Seq, "The house closed the game in event %d, after its idle limit of %v.", r.last().Seq, r.start().IdleLimit()))
	}
	r.describeDraw(dealt.Game, f)
	r.describeTable(dealt.Game, f)
	return nil
}

func (r Record) checkCommitment() *Check {
	start, c := r.start(), r.Commitment
	switch {
	case r.isEntry():
		return r.checkEntry()
	case r.ownsCommitment():
		return nil
	case c == nil || !c.Commits() || c.Commitment != start.Commitment:
		return failed(checkCommitment, start.Seq, "the game's commitment is not one that was logged before it and not yet used")
	case c.Seq >= start.Seq || c.At > start.At:
		return failed(checkCommitment, start.Seq, "the commitment was logged in event %d, after the house had the client seed", c.Seq)
	case c.Player != start.By.Player():
		return failed(checkCommitment, start.Seq, "the commitment was made to another player, in event %d", c.Seq)
	}
	return nil
}

func (r Record) describeCommitment() *Check {
	if r.isEntry() {
		return passed(checkCommitment, "The game has the deal that the house committed to for %s, in event %d.", r.dealName(), r.Commitment.Seq)
	}
	if r.ownsCommitment() {
		return passed(checkCommitment, "The house committed to its seed in event %d, as the game opened.", r.start().Seq)
	}
	if r.Commitment.Late {
		return passed(checkCommitment, "The house committed to its seed in event %d, when it already had the client seed, so it could have picked this shuffle. "+
			"The game was started without naming a commitment, after the last one had run out.", r.Commitment.Seq)
	}
	return passed(checkCommitment, "The house committed to its seed in event %d, before it had the client seed in event %d.",
		r.Commitment.Seq, r.start().Seq)
}

// dealerFor makes the dealer that deals a game again, from its revealed seed or from what its sealed decks have opened.
func (r Record) dealerFor(game *event.Game, chain fair.Chain) (*dealer.Dealer, *Check) {
	if game.KeepsSeed() {
		keeper, fault := newLogKeeper(r.Events)
		return dealer.Blind(game, keeper), fault
	}
	seed, err := fair.ParseSeed(r.revealing().ServerSeed)
	if err != nil || seed.Commitment() != r.start().Commitment {
		return nil, failed(checkSeed, r.revealing().Seq, "the seed revealed is not the one that the house committed to")
	}
	if practice := r.start().Practice; practice != nil && practice.ServerSeed != "" && !strings.EqualFold(practice.ServerSeed, seed.Reveal()) {
		return nil, failed(checkSeed, r.last().Seq, "the seed revealed is not the one that the player asked to practise with")
	}
	d, err := dealer.New(game, seed, chain)
	if err != nil {
		return nil, failed(checkDealing, r.start().Seq, "the game could not have started: %v", err)
	}
	return d, nil
}

// dealAgain gives the dealer a logged order, and compares what it makes of it with the log.
func dealAgain(d *dealer.Dealer, logged *event.Event) (note, fault *Check) {
	if err := d.Follows(logged); err != nil {
		return nil, failed(checkSequence, logged.Seq, "%v", err)
	}
	if logged.Type == event.Voided {
		chance, err := d.ChanceIn(logged)
		if err != nil {
			return nil, failed(checkDealing, logged.Seq, "%v", err)
		}
		note = noted(noteVoid, logged.Seq, "Game %s was voided in event %d by %q, for the reason %q. %s",
			logged.Game, logged.Seq, logged.By, logged.Reason, d.ToCome(chance))
	}
	if logged.Type == event.Moved && logged.By.IsStaff() && logged.Dice == "" {
		note = noted(noteEnded, logged.Seq, "Game %s was ended for its player in event %d by %q, for the reason %q. %s",
			logged.Game, logged.Seq, logged.By, logged.Reason, d.ToCome(d.Chance))
	}
	dealt := *logged
	dealt.Facts, dealt.Chips, dealt.Balance, dealt.ServerSeed, dealt.Over, dealt.Sealed = nil, nil, nil, "", false, nil
	dealt.Move = d.OrderOf(logged)
	if err := d.Deal(&dealt, balancesBefore(logged)); err != nil {
		return nil, failed(checkDealing, logged.Seq, "the rules do not allow this: %v", err)
	}
	if difference := compareSealed(logged, &dealt); difference != "" {
		return nil, failed(checkDecks, logged.Seq, "%s", difference)
	}
	if difference := compareEvents(logged, &dealt); difference != "" {
		return nil, failed(checkDealing, logged.Seq, "%s", difference)
	}
	return note, checkHosted(d.Game)
}

// checkHosted refuses a public game that has just opened, if its rules give the house no move to make.
// A public game makes its commitment as it starts, so a player's game logged as one could be dealt
// from a seed picked to suit their client seed.
func checkHosted(game *event.Game) *Check {
	if game.Mode != event.ModePublic || game.Version() > 1 {
		return nil
	}
	if _, hosted := game.Table.Due(); hosted {
		return nil
	}
	return failed(checkCommitment, game.Start.Seq, "%s is not a public game, so a player must start it on a commitment made before", game.Start.Kind)
}

// balancesBefore is the bank as an event describes it. Whether wallets add up from one event to the
// next is a question for the audit of the whole log.
func balancesBefore(e *event.Event) dealer.Bank {
	return func(player games.PlayerID) (games.Cents, bool) {
		for _, chips := range e.Chips {
			if chips.Player == player {
				return chips.Balance - chips.Change, true
			}
		}
		if e.Balance != nil {
			return *e.Balance, true
		}
		return 0, true
	}
}

func (r Record) doubt(f *findings, seated, isSealed bool) {
	if r.revealing() == nil && !isSealed {
		f.doubt("That the cards and balls so far follow from the seed, which is secret until the game, and any other on the same deal, is over; or that the game has not gone on since.")
	}
	switch start := r.start(); {
	case r.mode() == event.ModePractice:
		f.doubt("That the deal was left to chance: this is a practice game, which may choose its deal and moves no chips.")
	case r.isEntry():
		doubtEntry(f)
	case isSealed:
		f.doubt("That the house did not pick a deal, unless one of its seeds is your own and fresh, and nobody who moved after you was in league with the operator.")
		f.doubt(liveCardsSeen)
		f.doubt(playersCanCollude)
	case seated:
		f.doubt("That the house did not pick the shuffle, unless one of the client seeds is your own and fresh, and nobody who sat after you was in league with the operator.")
		f.doubt(liveCardsSeen)
	case start.HouseSeeded:
		f.doubt("That the house did not pick the shuffle: the player gave no client seed, so the house chose both seeds.")
	case r.mode() == event.ModeSolo:
		f.doubt("That the house did not pick the shuffle, unless the client seed %q is the player's own and fresh. One that was used before proves nothing.", start.ClientSeed)
	}
	f.doubt("That balances add up between games, and that no commitment was used twice: that takes the whole log.")
}
