package admin_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"
	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// Most of the players tie. The lists are sorted before the last few come, who must then be put in their places.
func TestTheFirstPagesOfASortedListAreThoseOfTheWhole(t *testing.T) {
	t.Parallel()
	c, random := openClub(t), rand.New(rand.NewPCG(3, 4))
	var joining errgroup.Group
	for range 1100 {
		joining.Go(func() error {
			_, err := c.House.House.Join(t.Context(), house.NewPlayerID())
			return err
		})
	}
	c.Check(joining.Wait())
	staff := c.as(keys.Auditor)
	readEverySort := func() {
		for _, sort := range []string{"name", "balance", "joined", "last_seen"} {
			staff.Get("/admin/players?sort=" + sort).Want(200)
		}
	}
	for n := range 40 {
		c.Advance(time.Minute)
		player := c.Join()
		readEverySort()
		c.Check(c.Accounts.SetName(t.Context(), player, fmt.Sprintf("%c maple", 'A'+random.IntN(26))))
		adjust, cents := c.House.House.Credit, []games.Cents{1, 900_00}[random.IntN(2)]
		if n%3 == 0 {
			adjust, cents = c.House.House.Debit, 150_00
		}
		_, err := adjust(t.Context(), player, cents, house.Act{By: event.Staff("test"), Reason: "a test"})
		c.Check(err)
		if n%2 == 0 {
			readEverySort()
			c.Check(c.Accounts.SetBot(t.Context(), player, true))
			readEverySort()
			c.Begin(player, "deal", "")
		}
	}
	// Some sign in, and are then seen later than any who only played.
	for n := range 30 {
		c.Advance(time.Second)
		signedIn := c.Join()
		readEverySort()
		c.Check(c.Accounts.SetName(t.Context(), signedIn, []string{"", "Zed", "Player of cards"}[n%3]))
		link, err := c.Accounts.NewStaffLink(t.Context(), signedIn, event.Staff("test"))
		c.Check(err)
		_, err = c.Accounts.Redeem(t.Context(), accounts.Attempt{Code: link.Code})
		c.Check(err)
	}
	pages := func(query string, size, count int) (found []admin.Account) {
		for cursor := ""; count > 0; count-- {
			page := ht.As[web.List[admin.Account]](staff.Get(fmt.Sprint("/admin/players?", query, "&limit=", size, "&cursor=", cursor)))
			found, cursor = append(found, page.Items...), page.Next
			if cursor == "" {
				break
			}
		}
		return found
	}
	everyone := pages("q=", 1000, 5)
	for sort, byKey := range map[string]func(a, b admin.Account) int{
		"name":      func(_, _ admin.Account) int { return 0 },
		"balance":   func(a, b admin.Account) int { return cmp.Compare(b.Balance, a.Balance) },
		"joined":    func(a, b admin.Account) int { return cmp.Compare(b.JoinedAt, a.JoinedAt) },
		"last_seen": func(a, b admin.Account) int { return cmp.Compare(b.LastSeen, a.LastSeen) },
	} {
		slices.SortFunc(everyone, func(a, b admin.Account) int {
			return cmp.Or(byKey(a, b), cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
		})
		for _, reverse := range []bool{false, true} {
			for filter, passes := range map[string]func(admin.Account, int) bool{
				"q=":         func(admin.Account, int) bool { return true },
				"q=p_":       func(admin.Account, int) bool { return true },
				"who=guests": func(admin.Account, int) bool { return true },
				"who=bots":   func(a admin.Account, _ int) bool { return a.Bot },
				"q=maple":    func(a admin.Account, _ int) bool { return strings.HasSuffix(a.Name, "maple") },
				"q=player":   func(a admin.Account, _ int) bool { return strings.HasPrefix(a.Name, "Player") },
			} {
				query, want := fmt.Sprint(filter, "&sort=", sort, "&reverse=", reverse), lo.Filter(everyone, passes)
				if got := pages(query, 9, 2); !slices.Equal(got, want[:18]) {
					t.Errorf("%s lists %v, want %v", query, got, want[:18])
				}
			}
			slices.Reverse(everyone)
		}
	}
}
