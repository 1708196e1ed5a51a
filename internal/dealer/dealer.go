// Package dealer turns an order into the event that the rules and the seed make of it.
//
// The house deals with it, and the audit deals the same orders again and compares. So whatever a
// dealer refuses, an auditor will find if a house lets it through.
package dealer

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/internal/fair"
)

// Dealer is a game together with its seed.
type Dealer struct {
	*event.Game
	// Chance is nil in a game with sealed decks.
	Chance games.Chance
	// Unjudged counts the moves that a Blind dealer could not judge in full, since a hand or the move itself was never shown.
	Unjudged int
	seed     fair.Seed
	chain    fair.Chain
	// keeper is nil unless the game is Private.
	keeper Keeper
}

// ErrWrongSeed says that a seed is not the one that the game's commitment names.
var ErrWrongSeed = errors.New("the seed does not match the commitment")

// New makes the Dealer of a game, which may be at any version. It refuses a seed that is not the committed one.
func New(game *event.Game, seed fair.Seed, chain fair.Chain) (*Dealer, error) {
	start := game.Start
	if seed.Commitment() != start.Commitment {
		return nil, ErrWrongSeed
	}
	if !games.ValidClientSeed(start.ClientSeed) {
		return nil, games.ErrClientSeed
	}
	d := &Dealer{Game: game, seed: seed, chain: chain, Chance: plainChance(game, seed)}
	if game.Mode == event.ModeSeated && game.Table.Kind().Abilities().Private {
		d.keeper = KeeperOf(seed)
	}
	if game.Mode == event.ModePractice && start.Practice.Deck != nil {
		var err error
		if d.Chance, err = cards.Stack(d.Chance, game.Table.Decks(), start.Practice.Deck); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// Deal carries out an order: an event with its type, time and actor, and its move or reason. It
// fills in the rest of the event and advances the game. After an error the game is as it was.
func (d *Dealer) Deal(e *event.Event, bank Bank) error {
	seat, err := d.seat(e.By, bank)
	if err != nil {
		return err
	}
	chance, err := d.ChanceIn(e)
	if err != nil {
		return err
	}
	turn := games.Turn{
		Seat: seat, ByHouse: e.By.Player() == "", Chance: chance, Dice: e.Dice, ClientSeed: d.Start.ClientSeed, SameDeal: d.Mode == event.ModeEntry,
		At: e.At.Time(), Version: d.Version() + 1, Elapsed: time.Duration(e.At-d.Start.At) * time.Millisecond,
	}
	if d.keeper != nil {
		return whileProved(func() error { return d.dealSealed(e, turn, bank) })
	}
	outcome, err := d.decide(e, turn)
	if err == nil {
		err = d.accept(e, seat, outcome, bank)
	}
	if err == nil {
		d.Record(e, outcome.Transfers)
	}
	return err
}

// accept pays for an outcome, has the table take it, and fills in the event.
func (d *Dealer) accept(e *event.Event, seat games.Seat, outcome games.Outcome, bank Bank) (err error) {
	if e.Chips, e.Balance, err = d.pay(seat, outcome.Transfers, bank); err != nil {
		return err
	}
	outcome.Accept()
	e.Game, e.Version, e.Move, e.Facts = d.ID(), d.Version()+1, outcome.Move, outcome.Facts
	ends := d.EndsWith(e)
	if d.Mode == event.ModeEntry || d.KeepsSeed() {
		e.Over = ends // the seed stays secret, since it would show a deal that others have yet to play, or a folded hand
	} else if ends {
		e.ServerSeed = d.seed.Reveal()
	}
	return nil
}

func (d *Dealer) decide(e *event.Event, turn games.Turn) (games.Outcome, error) {
	switch {
	case d.Over() && e.Dice == "":
		return games.Outcome{}, games.ErrOver
	case d.Mode == event.ModeEntry && !turn.ByHouse && e.At >= d.Start.ClosesAt:
		return games.Outcome{}, event.ErrEntriesClosed
	case e.Dice != "":
		if err := d.checkRoll(e); err != nil {
			return games.Outcome{}, err
		}
	case e.Type == event.Started:
		return d.Table.Open(turn)
	case e.Type == event.Voided && !turn.ByHouse:
		return games.Outcome{}, errors.New("a player cannot void a game")
	case e.Type == event.Voided:
		return d.void(e)
	case e.By == event.House && bytes.Equal(e.Move, event.ResumeMove) && d.OnTheClock():
		// A resume can only give the players more time, so the house may play it without proof of an outage.
	case e.By == event.House && d.isUntimed(e.Move):
		// Only the game's rules judge an untimed move.
	case e.By == event.House:
		if err := d.checkDue(e); err != nil {
			return games.Outcome{}, err
		}
	case e.By.IsStaff() && bytes.Equal(e.Move, event.LeaveMove):
		if d.Mode == event.ModePublic || d.Void != nil {
			return games.Outcome{}, games.Refuse("cannot_end", "The house ends this game by itself. Staff can end only a game that a player started.")
		}
	case turn.ByHouse || e.By.Player() != turn.Player:
		return games.Outcome{}, fmt.Errorf("%.80s has no seat in this game", e.By)
	case d.Full():
		return games.Outcome{}, games.Refuse("game_too_long", "This game has reached %d events, and the house is ending it.", event.MaxGameEvents)
	}
	return d.Table.Decide(e.Move, turn)
}

// isUntimed reports whether a move is one that the house may make when it is not due.
func (d *Dealer) isUntimed(move []byte) bool {
	return slices.ContainsFunc(d.Table.Kind().About().Moves, func(m games.MoveType) bool {
		return m.Untimed && bytes.HasPrefix(move, []byte(`{"type":"`+m.Type+`"`))
	})
}

var errSealed = games.Refuse("draw_sealed", "This draw is sealed, and can no longer be voided.")

// checkRoll lets staff draw with the room's dice once, after the seal and the close.
func (d *Dealer) checkRoll(e *event.Event) error {
	sealing, _ := d.Table.Sealing()
	due, _ := d.Due()
	switch dice, err := games.ReadDice(e.Dice); {
	case !sealing.Closing.Room:
		return games.Refuse("no_dice", "This draw does not take its chance from dice.")
	case !sealing.Final(e.At.Time()):
		return games.Refuse("not_closed", "The dice are rolled after the seal and the close, once the list can no longer change.")
	case !due.AwaitsDice:
		return games.Refuse("already_rolled", "This draw is over, or has had its dice. They are rolled only once.")
	case err != nil || dice != e.Dice || !e.By.IsStaff() || !bytes.Equal(e.Move, due.Move):
		return errors.New("dice come with the draw, from a member of staff, as ten or more digits from 1 to 6")
	}
	return nil
}

// void voids a game. When the rules ask for a void, only the house makes it, at its due time and with
// the beacon round as evidence. Otherwise only staff make it.
func (d *Dealer) void(e *event.Event) (games.Outcome, error) {
	switch due, _ := d.Due(); {
	case due.Void == "" && e.By == event.House:
		return games.Outcome{}, errors.New("the house had no cause to void the game, and no member of staff is named")
	case due.AwaitsDice && e.By != event.House && !e.At.Time().Before(due.At.Add(-games.DiceWait)):
		return games.Outcome{}, errSealed
	case due.AwaitsDice && e.By != event.House: // a list is sealed as it opens, and can be voided until its close
	case due.Void != "" && e.By != event.House:
		return games.Outcome{}, games.Refuse("already_void", "The house is voiding this game, because %s.", due.Void)
	case due.Void != "":
		if err := d.checkDue(e); err != nil {
			return games.Outcome{}, err
		}
	default:
		if sealing, _ := d.Table.Sealing(); sealing.Final(e.At.Time()) {
			return games.Outcome{}, errSealed
		}
	}
	return d.Table.Void()
}

func (d *Dealer) checkDue(e *event.Event) error {
	due, ok := d.Due()
	switch {
	case !ok || e.Type == event.Moved && (due.Void != "" || !bytes.Equal(due.Move, e.Move)):
		return fmt.Errorf("the house had no cause to play %.80s", e.Move)
	case e.At.Time().Before(due.At):
		return fmt.Errorf("the house played %s at %v, too early: it was not due until %v", due.Move, e.At, event.TimeOf(due.At))
	case due.BeaconRound != 0 && e.Beacon == nil:
		return fmt.Errorf("the house did not use beacon round %d", due.BeaconRound)
	}
	return nil
}

// ChanceIn gives the chance for the game's next event: the beacon's, if the event has the round
// that the rules ask for, or the dice's.
func (d *Dealer) ChanceIn(e *event.Event) (games.Chance, error) {
	if e.Dice != "" && e.Beacon == nil {
		return fair.NewChance(d.seed.WithDice(e.Dice), d.Start.ClientSeed), nil
	}
	if e.Beacon == nil {
		return d.Chance, nil
	}
	if due, _ := d.Due(); e.By != event.House || due.BeaconRound == 0 || due.BeaconRound != e.Beacon.Round {
		return nil, fmt.Errorf("it uses beacon round %d, which is not the one named when the game opened", e.Beacon.Round)
	}
	randomness, err := d.chain.Randomness(e.Beacon.Round, e.Beacon.Signature)
	return fair.NewChance(randomness, d.Start.ClientSeed), err
}
