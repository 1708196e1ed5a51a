package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/replay"
)

const checkDecks = "decks"

const playersCanCollude = "That no players worked together: they can tell each other their cards, or lose to each other on purpose."

// logKeeper is the dealer.Keeper of a game whose seed is never revealed. It knows what the game's events seal and open,
// the later ones too, so a move that depended on a hand can be judged if that hand was shown afterwards.
type logKeeper struct {
	decks map[int]*event.Deck
	slots map[slotOfDeal]event.Opening
	moves map[int]*event.SecretMove
	keys  map[int]fair.Seed
}

type slotOfDeal struct{ deal, slot int }

// newLogKeeper reads a game's events. It refuses an opening that does not fit what an earlier event sealed.
func newLogKeeper(events []*event.Event) (*logKeeper, *Check) {
	k := &logKeeper{decks: map[int]*event.Deck{}, slots: map[slotOfDeal]event.Opening{}, moves: map[int]*event.SecretMove{}, keys: map[int]fair.Seed{}}
	for _, e := range events {
		if e.Sealed == nil {
			continue
		}
		if err := k.take(e.Sealed, e.Version); err != nil {
			return nil, failed(checkDecks, e.Seq, "%v", err)
		}
	}
	return k, nil
}

func (k *logKeeper) take(sealed *event.Sealed, version int) error {
	if sealed.Move != nil {
		k.moves[version] = sealed.Move // first, since an event may open its own move
	}
	if err := cmp.Or(k.takeCards(sealed.Cards), k.takeKeys(sealed.Keys)); err != nil {
		return err
	}
	if deck := sealed.Deck; deck != nil {
		if k.decks[deck.Deal] != nil {
			return fmt.Errorf("it seals a second deck for deal %d", deck.Deal)
		}
		k.decks[deck.Deal] = deck
	}
	return nil
}

func (k *logKeeper) takeKeys(keys []event.MoveKey) error {
	for _, opening := range keys {
		key, err := fair.ParseSeed(opening.Key)
		if move := k.moves[opening.Version]; err != nil || move == nil || key.Commitment() != move.KeyHash {
			return fmt.Errorf("its key is not the one with which the move of version %d was sealed", opening.Version)
		}
		k.keys[opening.Version] = key
	}
	return nil
}

func (k *logKeeper) takeCards(cards []event.Opening) error {
	for _, card := range cards {
		switch deck := k.decks[card.Deal]; {
		case deck == nil:
			return fmt.Errorf("it opens a card of deal %d, whose deck no earlier event has sealed", card.Deal)
		case !deck.Opens(card):
			return fmt.Errorf("it opens slot %d of deal %d as card %d, which is not what the house sealed there", card.Slot, card.Deal, card.Card)
		}
		k.slots[slotOfDeal{card.Deal, card.Slot}] = card
	}
	return nil
}

func (k *logKeeper) SealDeck(deal, cards int) *event.Deck {
	deck := k.decks[deal]
	if deck == nil || len(deck.Slots) != cards || len(deck.Cards) != cards {
		panic(dealer.NotProvedError(fmt.Sprintf("a deck of %d cards for deal %d must be sealed here, before the players give their seeds", cards, deal)))
	}
	return deck
}

func (k *logKeeper) OpenSlot(deal, _, slot int) (int, string) {
	opening, isOpen := k.slots[slotOfDeal{deal, slot}]
	if !isOpen {
		panic(dealer.NotProvedError(fmt.Sprintf("the players' seeds deal slot %d of deal %d next, and the log does not open that slot", slot, deal)))
	}
	return opening.Card, opening.Salt
}

func (k *logKeeper) SealMove(version int, _ []byte) *event.SecretMove {
	move := k.moves[version]
	if move == nil || len(move.Text) != games.MaxSecretBytes {
		panic(dealer.NotProvedError("the move is a secret one, and is not logged as such"))
	}
	return move
}

func (k *logKeeper) MoveKey(version int) fair.Seed {
	key, isOpen := k.keys[version]
	if !isOpen {
		panic(dealer.NotProvedError(fmt.Sprintf("the rules show the secret move of version %d, and the log does not open it", version)))
	}
	return key
}

// compareSealed says how what an event seals and opens differs from what dealing it again does.
func compareSealed(logged, dealt *event.Event) string {
	var got, want event.Sealed
	if logged.Sealed != nil {
		got = *logged.Sealed
	}
	if dealt.Sealed != nil {
		want = *dealt.Sealed
	}
	switch {
	case got.Deck != want.Deck && want.Deck != nil:
		return fmt.Sprintf("the deck for deal %d must be sealed here, before the players give their seeds", want.Deck.Deal)
	case got.Deck != want.Deck:
		return "it seals a deck, and begins no deal"
	case got.ClientSeed != want.ClientSeed:
		return "the deal is not shuffled by all the seeds that players gave since its deck was sealed"
	case !slices.Equal(got.Cards, want.Cards) || !slices.Equal(got.Keys, want.Keys):
		return "what it opens is not what the rules show here"
	case (got.Move == nil) != (want.Move == nil), want.Move != nil && (!want.Move.Equal(got.Move) || string(logged.Move) != string(dealt.Move)):
		return "its secret move is not logged as the rules and the key give it"
	}
	return ""
}

// describeDecks spells out what dealing a game with sealed decks again has shown.
func (r Record) describeDecks(d *dealer.Dealer, f *findings) {
	opened, unseeded := 0, 0
	for _, e := range r.Events[1:] {
		if e.Sealed != nil {
			opened += len(e.Sealed.Cards)
		}
		if e.Sealed != nil && e.Sealed.Deck != nil && e.Sealed.ClientSeed == "" {
			unseeded++
		}
	}
	f.add(passed(checkDecks, "In %s, the deck was sealed before the players gave the seeds that shuffled it. All %s shown came from the slots that "+
		"those seeds give, and fit both of their hashes. No other card is disclosed.", plural(d.Secrets.Current.Number, "deal"), plural(opened, "card")))
	f.add(passed(checkDealing, "All %d events were dealt again from the opened cards, under version %d of the rules of %s: every move and payment matches.",
		len(r.Events), r.start().RulesVersion, r.start().Kind))
	if !d.Over() {
		f.add(noted(noteUnfinished, r.last().Seq, "The table plays on. This audit goes up to event %d.", r.last().Seq))
	}
	if unseeded > 0 {
		f.doubt("That the house did not pick the cards in %s for which no player gave a seed.", plural(unseeded, "deal"))
	}
	doubtUnjudged(int64(d.Unjudged), f)
}

func doubtUnjudged(moves int64, f *findings) {
	if moves > 0 {
		f.doubt("That the rules allowed %s whose legality depends on something that was never shown.", plural(moves, "move"))
	}
}

// compareOwnCards says how a saved Game's own cards differ from the sealed deck. table is the game at the saved version.
func (g *openGame) compareOwnCards(saved *replay.Game, table *event.Game) (difference string) {
	keeper, fault := newLogKeeper(g.Events)
	if fault != nil {
		return fault.Detail
	}
	if saved.Deal != nil {
		if err := cmp.Or(keeper.takeCards(saved.Deal.Cards), keeper.takeKeys(saved.Deal.Keys)); err != nil {
			return "the saved Game is wrong: " + err.Error()
		}
	}
	if table.Secrets.HasMoves() && table.Secrets.Current.Number == 0 {
		return "" // before the first deal it has no cards, and no keys for the secret moves that it shows
	}
	defer func() {
		if cause := recover(); cause != nil {
			difference = fmt.Sprintf("the saved Game does not prove its own cards: %v", cause)
		}
	}()
	return compareOwnView(saved, table, dealer.BlindPeek(table, keeper))
}
