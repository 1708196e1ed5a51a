package lotto

import (
	"strings"
	"testing"
)

func TestCopiesOfTheSalesGoTheirOwnWays(t *testing.T) {
	ticket := func(mega uint8) sold { return sold{white: [WhiteBalls]uint8{1, 2, 3, 4, 5}, mega: mega, multiplier: 1} }
	first := newSales()
	first.add("a", ticket(1))
	early, replaying, otherTicket, otherPlayer := first, first, first, first
	first.add("b", ticket(2))
	first.add("a", ticket(3))
	replaying.add("b", ticket(2))
	otherTicket.add("b", ticket(9))
	otherPlayer.add("c", ticket(2))
	if replaying.register != first.register {
		t.Error("a copy that replays the draw has made a register of its own")
	}
	for want, s := range map[string]sales{"a1 b2 a3 ": first, "a1 ": early, "a1 b2 ": replaying, "a1 b9 ": otherTicket, "a1 c2 ": otherPlayer} {
		var got strings.Builder
		held := 0
		for _, kept := range s.tickets {
			got.WriteString(string(s.players[kept.holder]) + string('0'+rune(kept.mega)) + " ")
		}
		for _, player := range first.players {
			held += len(s.heldBy(player))
		}
		if got.String() != want || held+len(s.heldBy("c")) != len(s.tickets) {
			t.Errorf("got %q with %d held, want %q", &got, held, want)
		}
	}
}
