package audit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
)

// Record is one game's events, with the commitment that it used if that is an event of its own.
type Record struct {
	Commitment *events.Event
	Events     []*events.Event
}

func (r Record) start() *events.Event { return r.Events[0] }
func (r Record) last() *events.Event  { return r.Events[len(r.Events)-1] }
func (r Record) over() bool           { return r.last().ServerSeed != "" }

// ownsCommitment reports whether the game makes its commitment as it starts. A practice game
// promises nothing, and a public one has no client seed yet.
func (r Record) ownsCommitment() bool {
	return r.start().Practice != nil || r.start().By.Player() == ""
}

// Auditor is what an audit takes on trust: the rules and the beacon's key, both from this program.
type Auditor struct {
	Catalog games.Catalog
	Chain   fair.Chain
}

// Game audits one game. Its error is for an audit that cannot be done.
func (a Auditor) Game(r Record) (Verdict, error) {
	game, err := events.NewGame(a.Catalog, r.start())
	if _, unknown := errors.AsType[*games.UnknownRulesError](err); unknown {
		return Verdict{}, err
	}
	if err != nil {
		return verdictOf([]Check{*failed(checkDealing, r.start().Seq, "the game could not have started: %v", err)}, nil), nil
	}
	checks := r.check(game, a.Chain)
	return verdictOf(checks, slices.Concat(unprovedOfDraw(game), r.unproved(), []string{neverProved})), nil
}

func (r Record) check(game *events.Game, chain fair.Chain) []Check {
	if fault := r.checkCommitment(); fault != nil {
		return []Check{*fault}
	}
	checks := []Check{r.describeCommitment()}
	if !r.over() {
		return checks
	}
	d, fault := r.reveal(game, chain)
	if fault != nil {
		return append(checks, *fault)
	}
	checks = append(checks, passed(checkSeed, "The seed revealed in event %d hashes to that commitment.", r.last().Seq))
	void, fault := r.dealAgain(d)
	if fault != nil {
		return append(checks, *fault)
	}
	checks = append(checks, passed(checkDealing,
		"All %d events were dealt again from the seed, under version %d of the rules of %s: every move was legal, and every card, ball and payment matches.",
		len(r.Events), r.start().RulesVersion, r.start().Kind))
	checks = append(checks, r.describeDraw(game)...)
	if void != nil {
		checks = append(checks, *void)
	}
	return checks
}

func (r Record) checkCommitment() *Check {
	start, c := r.start(), r.Commitment
	switch {
	case r.ownsCommitment():
		return nil
	case c == nil || c.Type != events.Committed || c.Commitment != start.Commitment:
		return failed(checkCommitment, start.Seq, "the game's commitment was not logged before the game started")
	case c.Seq >= start.Seq || c.At > start.At:
		return failed(checkCommitment, start.Seq, "the commitment was logged in event %d, after the house had the client seed", c.Seq)
	case c.Player != start.By.Player():
		return failed(checkCommitment, start.Seq, "the commitment was made to another player, in event %d", c.Seq)
	}
	return nil
}

func (r Record) describeCommitment() Check {
	if r.ownsCommitment() {
		return passed(checkCommitment, "The house committed to its seed in event %d, as the game opened.", r.start().Seq)
	}
	return passed(checkCommitment, "The house committed to its seed in event %d, before it had the client seed in event %d.",
		r.Commitment.Seq, r.start().Seq)
}

func (r Record) reveal(game *events.Game, chain fair.Chain) (*dealer.Dealer, *Check) {
	seed, err := fair.ParseSeed(r.last().ServerSeed)
	if err != nil || seed.Commitment() != r.start().Commitment {
		return nil, failed(checkSeed, r.last().Seq, "the seed revealed is not the one that the house committed to")
	}
	if practice := r.start().Practice; practice != nil && practice.ServerSeed != "" && practice.ServerSeed != seed.Reveal() {
		return nil, failed(checkSeed, r.last().Seq, "the seed revealed is not the one that the player asked to practise with")
	}
	d, err := dealer.New(game, seed, chain)
	if err != nil {
		return nil, failed(checkDealing, r.start().Seq, "the game could not have started: %v", err)
	}
	return d, nil
}

// dealAgain gives the dealer each logged order, and compares what it makes of it with the log.
func (r Record) dealAgain(d *dealer.Dealer) (void, fault *Check) {
	for _, logged := range r.Events {
		if err := d.Follows(logged); err != nil {
			return nil, failed(checkSequence, logged.Seq, "%v", err)
		}
		if logged.Type == events.Voided {
			chance, err := d.ChanceIn(logged)
			if err != nil {
				return nil, failed(checkDealing, logged.Seq, "%v", err)
			}
			void = &Check{Name: checkVoid, OK: true, Seq: logged.Seq, Detail: fmt.Sprintf(
				"Game %s was voided in event %d by %q, for the reason %q. %s",
				logged.Game, logged.Seq, logged.By, logged.Reason, d.Table.ToCome(chance))}
		}
		dealt := *logged
		dealt.Facts, dealt.Chips, dealt.Balance, dealt.ServerSeed = nil, nil, nil, ""
		if err := d.Deal(&dealt, balancesBefore(logged)); err != nil {
			return nil, failed(checkDealing, logged.Seq, "the rules do not allow this: %v", err)
		}
		if difference := compareEvents(logged, &dealt); difference != "" {
			return nil, failed(checkDealing, logged.Seq, "%s", difference)
		}
	}
	return void, nil
}

// balancesBefore is the bank as an event describes it. Whether wallets add up from one event to the
// next is a question for the audit of the whole log.
func balancesBefore(e *events.Event) dealer.Bank {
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

func (r Record) unproved() []string {
	var unproved []string
	if !r.over() {
		unproved = append(unproved, "That the cards and balls so far follow from the seed: the game is not over, so its seed is still secret.")
	}
	switch start := r.start(); {
	case start.Practice != nil:
		unproved = append(unproved, "That the deal was left to chance: this is a practice game, which may choose its deal and moves no chips.")
	case start.HouseSeeded:
		unproved = append(unproved, "That the house did not pick the shuffle: the player gave no client seed, so the house chose both seeds.")
	case start.By.Player() != "":
		unproved = append(unproved, fmt.Sprintf(
			"That the house did not pick the shuffle, unless the client seed %q is the player's own and was never used before.", start.ClientSeed))
	}
	return append(unproved, "That balances add up between games, and that no commitment was used twice: that takes the whole log.")
}
