package admin_test

import (
	"fmt"
	"math/rand/v2"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// BenchmarkSearch asks two houses in turn, one with ten times the players. Each name is flushed, so
// set TMPDIR to a folder in memory.
func BenchmarkSearch(b *testing.B) {
	var houses []ht.Caller
	for _, players := range []int{10_000, 100_000} {
		h, random := ht.Start(b), rand.New(rand.NewPCG(1, 2))
		var joining errgroup.Group
		joining.SetLimit(200)
		for n := range players {
			name := []string{"Maple", "Birch", "Rowan", "Alder"}[n%4] + fmt.Sprint(" ", n, " ", string(rune('a'+random.IntN(26))))
			joining.Go(func() error {
				player := house.NewPlayerID()
				if _, err := h.House.Join(b.Context(), player); err != nil {
					return err
				}
				return h.Accounts.SetName(b.Context(), player, name)
			})
		}
		h.Check(joining.Wait())
		site := web.New(h.Services(), web.Policy{})
		admin.Mount(site, h.Features)
		server := httptest.NewServer(site)
		b.Cleanup(server.Close)
		houses = append(houses, ht.Caller{T: b, URL: server.URL, Token: h.Keys.Tokens.Issue(keys.Claims{Role: keys.Auditor, Subject: "support", Issued: h.Now()})})
	}
	for b.Loop() {
		for _, query := range []string{
			"apl", "a", "maple+4444+", "nobody", "é", "p_a", "apl&who=guests", "apl&who=bots", "apl&sort=balance", "a&sort=name", "44&sort=name",
			"p_&sort=name", "&who=guests", "&who=members", "&sort=name", "&sort=balance", "&sort=joined", "&sort=last_seen",
		} {
			var times [2][]time.Duration
			for i := range 40 {
				began := time.Now()
				houses[i%2].Get(v1 + "/players?q=" + query).Want(200)
				times[i%2] = append(times[i%2], time.Since(began))
			}
			small, large := slices.Sorted(slices.Values(times[0]))[10], slices.Sorted(slices.Values(times[1]))[10]
			fmt.Printf("%-18s %9v %9v %.2f×\n", query, small, large, float64(large)/float64(small))
		}
	}
}
