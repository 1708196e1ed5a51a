package audit

import (
	"bytes"
	"fmt"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/replay"
)

const liveCardsSeen = "That every player at a table knew only their own cards: the operator can see live cards, and could tell a friend. " +
	"Staff who can make a sign-in link could look as a player, which the list of acts shows."

// describeTable spells out what dealing a seated game again has shown.
func (r Record) describeTable(game *event.Game, f *findings) {
	if game.Mode != event.ModeSeated {
		return
	}
	roster := game.Table.Roster()
	f.add(passed("seats", "%s sat. Each moved only in turn, and the house moved for nobody before their time was up.", plural(len(roster.Sitters()), "player")))
	if roster.Sealed() {
		f.add(passed("seeds", "The shuffle's client seed, %s, is the hash of the seeds of all who sat before the deal.", roster.ClientSeed()))
	}
	resumed := 0
	for _, e := range r.Events {
		if bytes.Equal(e.Move, event.ResumeMove) {
			resumed++
		}
	}
	if resumed > 0 {
		f.add(noted("clock", r.last().Seq, "The house started a turn's clock afresh %s, as it does after it was down.", plural(resumed, "time")))
	}
}

// compareHands says how a saved Game's private hand differs from the one that the revealed seed gives.
func (g *openGame) compareHands(saved *replay.Game) string {
	seed, err := fair.ParseSeed(g.last().ServerSeed)
	if err != nil {
		return err.Error()
	}
	then := &openGame{Record: Record{Events: g.Events[:saved.Version]}, catalog: g.catalog}
	table, fault := then.standing()
	if fault != nil {
		return fault.Detail
	}
	return compareOwnView(saved, table, dealer.NewPeek(table, seed))
}

func compareOwnView(saved *replay.Game, table *event.Game, peek *dealer.Peek) string {
	if _, hasHand := firstDifference("", saved.View, table.Table.View(saved.Viewer), true); !hasHand {
		return "" // staff saved it
	}
	dealt, _ := replay.PrivateView(table, saved.Viewer, peek)
	if d, differs := firstDifference("game.view", saved.View, dealt, true); differs {
		return fmt.Sprintf("the saved Game says %s, the seed gives %s (at %s)", d.left, d.right, d.path)
	}
	return ""
}
