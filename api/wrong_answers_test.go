package api_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/deal"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
)

func TestChipsInHasTheStakeOfANatural(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	var staked, held games.Cents
	// About one bet in twelve is settled by the move that places it.
	for settledAtOnce := false; !settledAtOnce; staked += 10_00 {
		player := h.Join()
		game := h.Play(player, h.Begin(player, "blackjack", "").ID, `{"type":"bet","cents":1000}`)
		settledAtOnce = strings.Contains(string(game.Facts), "hand_settled")
		held += h.Play(player, game.ID, `{"type":"leave"}`).Balance
	}
	overview := ht.As[admin.Overview](staff(h, stranger, keys.Auditor).Get("/admin/overview"))
	if play := overview.Play[0]; play.ChipsIn != staked || play.Wagered != staked || play.ChipsOut != staked+play.Net || overview.Held != held {
		t.Errorf("after stakes of %v, with %v in the wallets, the overview is %+v", staked, held, overview)
	}
}

// houseOnlyDeal is marked HouseOnly, and its own rules would let a player open it.
type houseOnlyDeal struct{ deal.Rules }

func (r houseOnlyDeal) About() games.About {
	about := r.Rules.About()
	about.Kind, about.HouseOnly = "staged", true
	return about
}

func TestNoPlayerStartsAHouseOnlyGame(t *testing.T) {
	t.Parallel()
	h := ht.Start(t, func(c *server.Config) { c.Catalog = append(c.Catalog, games.KindOf(houseOnlyDeal{})) })
	for _, practice := range []*event.Practice{nil, {}} {
		_, err := h.House.Start(t.Context(), house.Start{Player: h.Join(), Kind: "staged", Practice: practice})
		if refusal, ok := errors.AsType[*games.Refusal](err); !ok || refusal.Code != "house_only" {
			t.Errorf("a start gives %v", err)
		}
	}
}

// ownSeatDiffers is a table at which each seat has a view of its own.
type ownSeatDiffers struct{ blackjack.TableRules }

func (ownSeatDiffers) OwnView(*blackjack.TableState, games.PlayerID, games.Chance) blackjack.TableView {
	return blackjack.TableView{ClientSeed: "a private hand"}
}

func (r ownSeatDiffers) Unveil(s *blackjack.TableState, player games.PlayerID, chance games.Chance) blackjack.TableView {
	return r.OwnView(s, player, chance)
}

func TestTheMoversHandIsShownOnlyToTheMover(t *testing.T) {
	t.Parallel()
	h := ht.Start(t, func(c *server.Config) { c.Catalog = games.Catalog{games.KindOf(ownSeatDiffers{})} })
	mover := h.Join()
	id := h.Begin(mover, blackjack.TableKind, "").ID
	h.Sync()
	game, err := h.Reader.Current(t.Context(), id, replay.Viewer{})
	h.Check(err)
	for _, viewer := range []replay.Viewer{{Player: mover}, {}, {Player: h.Join()}, {Staff: true}, {Staff: true, Player: mover, OnBehalf: true}} {
		shown, err := h.Reader.Answer(t.Context(), game.Last, viewer)
		h.Check(err)
		if strings.Contains(string(shown.View), "a private hand") != (viewer == replay.Viewer{Player: mover}) {
			t.Errorf("%+v is shown %s", viewer, shown.View)
		}
	}
}
