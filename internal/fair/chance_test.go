package fair_test

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/fair"
)

func TestVectorsFromAnotherImplementation(t *testing.T) {
	type vector struct {
		ServerSeed string       `json:"server_seed"`
		ClientSeed string       `json:"client_seed"`
		Commitment string       `json:"commitment"`
		Below      []uint32     `json:"below_3000000000_label_test"`
		Deck       []cards.Card `json:"deck"`
		SixDecks   []cards.Card `json:"six_decks_first_20"`
		Cases      []int        `json:"cases_26"`
		Balls2005  any          `json:"balls_2005"`
		Balls2025  any          `json:"balls_2025"`
		Ticket     any          `json:"ticket_1_2005"`
	}
	var vectors []vector
	text, err := os.ReadFile("testdata/fairness-vectors.json")
	if err != nil || json.Unmarshal(text, &vectors) != nil || len(vectors) == 0 {
		t.Fatal(err)
	}
	for _, want := range vectors {
		seed, _ := fair.ParseSeed(want.ServerSeed)
		chance := fair.NewChance(seed, want.ClientSeed)
		balls := func(rules, prefix string) (loose any) {
			plan, _ := lotto.PlanOf(rules)
			white, mega := plan.Balls(chance, prefix)
			text, _ := json.Marshal([]any{white, mega})
			_ = json.Unmarshal(text, &loose)
			return loose
		}
		got := vector{
			ServerSeed: seed.Reveal(), ClientSeed: want.ClientSeed, Commitment: seed.Commitment(),
			Balls2005: balls("2005", ""), Balls2025: balls("2025", ""), Ticket: balls("2005", "pick/1/"),
		}
		got.Below = chance.ManyBelow("test", 3_000_000_000, len(want.Below))
		// Reading three shuffles in turn shows that none disturbs another.
		for place := range 52 {
			got.Deck = append(got.Deck, cards.At(chance, 1, place))
			if place < 20 {
				got.SixDecks = append(got.SixDecks, cards.At(chance, 6, place))
			}
			if place < 26 {
				got.Cases = append(got.Cases, chance.At("cases", 26, place))
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTheWorkedValuesInTheDocs(t *testing.T) {
	chance := fair.NewChance(fair.Seed{}, "a")
	var top []cards.Card
	for place := range 5 {
		top = append(top, cards.At(chance, 1, place))
	}
	if got := cards.Join(top); got != "5H QC 6S 7D AD" {
		t.Errorf("the deck begins %s", got)
	}
}

func TestRealQuicknetRounds(t *testing.T) {
	var chain struct {
		Info struct {
			Hash        string
			GenesisTime int64 `json:"genesis_time"`
		}
		Rounds []struct {
			Round                 uint64
			Randomness, Signature string
		}
	}
	// The chain's description and rounds, as the League of Entropy published them.
	text, err := os.ReadFile("testdata/drand-quicknet.json")
	if err != nil || json.Unmarshal(text, &chain) != nil || len(chain.Rounds) != 6 {
		t.Fatal(err)
	}
	if chain.Info.Hash != fair.QuicknetHash || games.BeaconTime(1).Unix() != chain.Info.GenesisTime {
		t.Errorf("the chain is %+v", chain.Info)
	}
	for _, r := range chain.Rounds {
		if got, err := (fair.Chain{}).Randomness(r.Round, r.Signature); err != nil || got.Reveal() != r.Randomness {
			t.Errorf("round %d gives %s, %v", r.Round, got.Reveal(), err)
		}
		if _, err := (fair.Chain{}).Randomness(r.Round+1, r.Signature); err == nil {
			t.Errorf("round %d passes for the next", r.Round)
		}
		at := games.BeaconTime(r.Round)
		if games.BeaconRoundFrom(at) != r.Round || games.BeaconRoundFrom(at.Add(time.Millisecond)) != r.Round+1 {
			t.Errorf("round %d is not the first from %v", r.Round, at)
		}
	}
}
