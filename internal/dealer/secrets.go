package dealer

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// Blind makes the Dealer with which an auditor deals a game with sealed decks again.
func Blind(game *event.Game, keeper Keeper) *Dealer { return &Dealer{Game: game, keeper: keeper} }

// OrderOf gives the move from which a logged event was made. That is a secret move's whole text, if the keeper has its key.
func (d *Dealer) OrderOf(logged *event.Event) (move json.RawMessage) {
	move = logged.Move
	if logged.Sealed != nil && logged.Sealed.Move != nil && d.keeper != nil {
		_ = whileProved(func() error {
			move = d.keeper.MoveKey(logged.Version).Crypt(logged.Sealed.Move.Text)
			return nil
		})
	}
	return move
}

// OwnMoves lists what a seat can play, as far as its own hand allows.
func (d *Dealer) OwnMoves(seat games.Seat) []json.RawMessage {
	return d.Table.OwnMoves(seat, d.ownPeek())
}

func (d *Dealer) ownPeek() *Peek {
	return &Peek{game: d.Game, keeper: d.keeper, plain: plainChance(d.Game, d.seed)}
}

// PeekFor makes the chance with which a move in a Private game is decided.
func (d *Dealer) PeekFor(move json.RawMessage, turn games.Turn) *Peek {
	making := func() ([]byte, error) {
		err := whileProved(func() error { return d.Table.JudgeOwn(move, turn.Player, d.ownPeek()) })
		if _, isHidden := errors.AsType[NotProvedError](err); isHidden {
			err = nil // judgeOwn counts the move
		}
		return move, err
	}
	return &Peek{game: d.Game, keeper: d.keeper, plain: turn.Chance, next: d.Secrets.NextWith(move), making: making}
}

// ToCome says what the players had not yet seen, their secret moves included.
func (d *Dealer) ToCome(chance games.Chance) string {
	if d.keeper != nil {
		chance = d.ownPeek()
	}
	return d.Table.ToCome(chance)
}

// whileProved runs work that asks a Keeper, and returns a NotProvedError if that stopped it.
func whileProved(work func() error) (err error) {
	defer func() {
		cause := recover()
		if missing, ok := cause.(NotProvedError); ok {
			err = missing
		} else if cause != nil {
			panic(cause)
		}
	}()
	return work()
}

// dealSealed is Deal for a game that has a Keeper. It logs the proof of whatever the rules read.
func (d *Dealer) dealSealed(e *event.Event, turn games.Turn, bank Bank) error {
	if seed := event.ClientSeedOf(e.Move); d.KeepsSeed() && seed != "" && !games.ValidClientSeed(seed) {
		return games.ErrClientSeed
	}
	peek := d.PeekFor(e.Move, turn)
	turn.Chance = peek
	outcome, err := d.decide(e, turn)
	if err == nil && e.Type == event.Moved && !turn.ByHouse {
		err = d.judgeOwn(e.Move, outcome, turn)
	}
	if err == nil {
		err = d.accept(e, turn.Seat, outcome, bank)
	}
	if err != nil {
		return err
	}
	sealed := peek.Opened
	if outcome.Secret != nil {
		sealed.Move = d.keeper.SealMove(e.Version, outcome.Secret)
	}
	d.sealNextDeck(&sealed, peek.next)
	if sealed.Deck != nil || sealed.Move != nil || sealed.Cards != nil || sealed.Keys != nil {
		e.Sealed = &sealed
	}
	d.Record(e, outcome.Transfers)
	return nil
}

// judgeOwn judges a move by what only its player and the house can see. An auditor who has not been shown that counts the move.
func (d *Dealer) judgeOwn(move json.RawMessage, outcome games.Outcome, turn games.Turn) error {
	err := whileProved(func() error {
		if outcome.Secret != nil {
			d.keeper.MoveKey(turn.Version) // without the key, an auditor has only the move's type
		}
		return d.Table.JudgeOwn(move, turn.Player, d.ownPeek())
	})
	if _, isHidden := errors.AsType[NotProvedError](err); isHidden {
		d.Unjudged++
		return nil
	}
	return err
}

// sealNextDeck seals a deck if the event, which the table has taken, opens the game or begins the deal that was waiting.
func (d *Dealer) sealNextDeck(sealed *event.Sealed, waiting event.Deal) {
	begun, cards := d.Table.Deals()
	readsWaiting := slices.ContainsFunc(sealed.Cards, func(o event.Opening) bool { return o.Deal == waiting.Number })
	switch {
	case !d.KeepsSeed():
	case begun == waiting.Number:
		sealed.ClientSeed, sealed.Deck = waiting.ClientSeed, d.keeper.SealDeck(begun+1, cards)
	case begun != waiting.Number-1 || readsWaiting:
		panic("a move may begin only the next deal, and must begin a deal that it reads; Open begins none")
	}
}
