package blackjack_test

import (
	"fmt"
	"testing"
)

func TestATableStaysOpenHoweverManyComeAndGo(t *testing.T) {
	p := seat(t, "", "", "b")
	seeds := func() string { return p.Roster().ClientSeed() }
	p.play("b bet, b leave")
	for guest := range 250 {
		visits := 1
		if guest < 20 {
			visits = 10
		}
		for range visits {
			before := seeds()
			p.Play(p.order(fmt.Sprintf("guest%d sit", guest)))
			p.Play(p.order(fmt.Sprintf("guest%d leave", guest)))
			if seeds() == before {
				t.Fatalf("the seed of guest %d has no share in the shuffle", guest)
			}
		}
	}
	roster := p.Roster()
	if _, kept := roster.Find("b"); !kept || !roster.Open() || len(roster.Sitters()) != 200 {
		t.Errorf("open: %v, with %d sitters; the one who left a bet is kept: %v", roster.Open(), len(roster.Sitters()), kept)
	}
	p.play("c sit")
}
