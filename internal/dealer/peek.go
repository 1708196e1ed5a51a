package dealer

import (
	"fmt"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
)

// Peek is the games.Chance of one look at a game that has sealed decks or secret moves. It gathers the proof of all that the
// rules read. The proof of a move goes into the log, and that of a seat's own view to that seat alone.
//
// Rules that read what they may not have a fault, and Peek panics.
type Peek struct {
	Opened event.Sealed

	game   *event.Game
	keeper Keeper
	// plain is the game's ordinary chance. A game with sealed decks has none.
	plain games.Chance
	// next is the deal that a move may begin. It is zero in a look at a view.
	next event.Deal
	// making gives the move that is being decided, or JudgeOwn's refusal of it. It is nil in a look at a view.
	making func() ([]byte, error)
}

// NewPeek makes the chance with which a seat's own view is made. The game must not change while it is in use.
func NewPeek(game *event.Game, seed fair.Seed) *Peek {
	return &Peek{game: game, keeper: KeeperOf(seed), plain: plainChance(game, seed)}
}

// BlindPeek is NewPeek for an auditor of a game with sealed decks, who has no seed.
func BlindPeek(game *event.Game, keeper Keeper) *Peek { return &Peek{game: game, keeper: keeper} }

func plainChance(game *event.Game, seed fair.Seed) games.Chance {
	if game.KeepsSeed() {
		return nil
	}
	return fair.NewChance(seed, game.Start.ClientSeed)
}

func (p *Peek) ordinary() games.Chance {
	if p.plain == nil {
		panic("a game with sealed decks reads chance only through games.DeckOf, since its seed is never revealed")
	}
	return p.plain
}

// At implements games.Chance.
func (p *Peek) At(label string, n, place int) int { return p.ordinary().At(label, n, place) }

// For implements games.Chance.
func (p *Peek) For(clientSeed string) games.Chance { return p.ordinary().For(clientSeed) }

// Secret serves games.SecretMove.
func (p *Peek) Secret(version int) ([]byte, error) {
	move, isBeingMade := p.game.Secrets.Move(version), p.making != nil && version == p.game.Version()+1
	if move == nil && !isBeingMade {
		panic(fmt.Sprintf("event %d of the game has no secret move", version))
	}
	key := p.keeper.MoveKey(version)
	if opening := (event.MoveKey{Version: version, Key: key.Reveal()}); !slices.Contains(p.Opened.Keys, opening) {
		p.Opened.Keys = append(p.Opened.Keys, opening)
	}
	if isBeingMade {
		return p.making()
	}
	return key.Crypt(move.Text), nil
}

// Deal serves games.DeckOf.
func (p *Peek) Deal(number int) games.Chance {
	deal := p.game.Secrets.Current
	if number == p.next.Number {
		deal = p.next
	}
	if number != deal.Number || number == 0 {
		panic(fmt.Sprintf("the rules read deal %d, which is neither in play nor about to begin", number))
	}
	// The shuffle is public, so its key is the commitment and not the seed.
	key, err := fair.ParseSeed(p.game.Start.Commitment)
	if err != nil {
		panic(NotProvedError("the game's commitment is not a SHA-256"))
	}
	return &sealedDeck{peek: p, deal: number, shuffle: fair.NewChance(key, deal.ClientSeed)}
}

// sealedDeck is the games.Chance of one deal.
type sealedDeck struct {
	peek    *Peek
	deal    int
	shuffle *fair.Chance
}

func (d *sealedDeck) At(label string, n, place int) int {
	if _, cards := d.peek.game.Table.Deals(); label != games.DeckLabel || n != cards {
		panic(fmt.Sprintf("a sealed deck is the shuffle %q of %d cards, and the rules read %q of %d", games.DeckLabel, cards, label, n))
	}
	opening := event.Opening{Deal: d.deal, Place: place, Slot: d.shuffle.At(fair.DeckLabel(d.deal), n, place)}
	opening.Card, opening.Salt = d.peek.keeper.OpenSlot(d.deal, n, opening.Slot)
	if opened := &d.peek.Opened; !slices.Contains(opened.Cards, opening) {
		opened.Cards = append(opened.Cards, opening)
	}
	return opening.Card
}

func (d *sealedDeck) For(string) games.Chance {
	panic("a sealed deck is already shuffled by the players' seeds")
}
