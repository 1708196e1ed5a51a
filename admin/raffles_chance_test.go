package admin_test

import (
	"fmt"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/fair/drand"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/tools/demo"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

const tenDice = `{"dice":"3 1 6, 6 2 5 41-26"}`

// likeBuiltIn gives a house two relays on loopback in place of the public ones.
func likeBuiltIn(first, second *ht.Beacon) func(*server.Config) {
	return func(c *server.Config) {
		first.Use(c)
		c.Beacon, c.DrawsUseBeacon = append(c.Beacon, drand.Relay(second.URL)), false
	}
}

func (c club) wantAssurance(path string, want audit.Assurance) {
	c.anyone.T.Helper()
	if verdict := ht.As[audit.Verdict](c.anyone.Get(gameOf(path) + "/audit")); !verdict.OK || verdict.Incomplete || verdict.Assurance != want {
		c.anyone.T.Errorf("want the assurance %s, and got %+v", want, verdict)
	}
}

func (c club) redraw(path string, prize int) string {
	reply := c.organiser.Post("/admin"+path+"/redraw", fmt.Sprintf(`{"prize":%d,"reason":"no answer"}`, prize))
	return "/raffles/" + string(ht.As[replay.Game](reply.Want(201)).ID)
}

func TestARaffleTakesTheBeaconThoughTheFirstRelayFails(t *testing.T) {
	t.Parallel()
	first, second := ht.StartBeacon(t), ht.StartBeacon(t)
	c := startClub(t, likeBuiltIn(first, second))
	c.Check(demo.Open(t.Context(), c.Backend))
	c.open(tickets(3) + `,"chance":"house"`)
	c.Wait(time.Hour)
	if calls := first.Asked.Load() + first.Probed.Load() + second.Asked.Load() + second.Probed.Load(); calls != 0 {
		t.Fatalf("relays were called %d times, though nothing named the beacon", calls)
	}
	for _, mood := range []ht.Mood{ht.Down, ht.Slow, ht.Lying, ht.WrongRound} {
		first.Be(mood)
		path := c.open(tickets(3))
		c.Wait(2 * time.Minute)
		c.wantAssurance(path, audit.ByBeacon)
	}

	path := c.open(tickets(3), "Idempotency-Key", "k")
	c.Wait(2 * time.Minute)
	second.Be(ht.Down)
	held, lists := len(c.all("")), len(c.Accounts.Lists())
	refusal := c.organiser.Post("/admin/raffles", raffleBody(tickets(3)))
	refusal.WantProblem(409, "beacon_unreachable")
	c.organiser.Post("/admin"+path+"/redraw", `{"prize":1,"reason":"r"}`).WantProblem(409, "beacon_unreachable")
	if !strings.Contains(refusal.Body, "room") || !strings.Contains(refusal.Body, "house") || len(c.all("")) != held || len(c.Accounts.Lists()) != lists {
		t.Errorf("something was kept, or the refusal does not name the other choices: %s", refusal.Body)
	}
	if again := c.open(tickets(3), "Idempotency-Key", "k"); again != path {
		t.Errorf("a retry gives %s, not %s", again, path)
	}
	c.organiser.Post("/admin"+path+"/redraw", `{"prize":1,"reason":"r","chance":"room"}`).Want(201)
}

func TestTheRoomsDiceCountOnceAndOnlyAfterTheClose(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	refusal := c.organiser.Post("/admin/raffles", raffleBody(`,"chance":"beacon"`))
	refusal.WantProblem(409, "beacon_unreachable")
	if !strings.Contains(refusal.Body, "turned off") || strings.Contains(refusal.Body, "Try again") {
		t.Errorf("without a beacon, the refusal is %s", refusal.Body)
	}
	c.organiser.Post("/admin/raffles", raffleBody(`,"chance":"moon"`)).Want(422)
	c.organiser.Post("/admin/raffles", raffleBody(`,"prizes_each":"two"`)).Want(422)
	const room = `,"chance":"room","entrants":"1-500, except 17 and 230-240"`
	path, forgotten, mistake, seeded := c.open(room), c.open(room), c.open(room), c.open(tickets(3))
	c.organiser.Post("/admin"+mistake+"/void", `{"reason":"r"}`).Want(200)
	roll := "/admin" + path + "/roll"
	c.organiser.Post(roll, tenDice).WantProblem(409, "not_closed")
	c.organiser.Post("/admin"+seeded+"/roll", tenDice).WantProblem(409, "no_dice")
	c.Wait(time.Hour)
	c.organiser.Post("/admin"+path+"/void", `{"reason":"r"}`).WantProblem(409, "draw_sealed")
	for _, dice := range []string{"", "1 2 3 4 5 6 1 2 3", "1 2 3 4 5 6 7 1 2 3", "1234560123", strings.Repeat("1", 201)} {
		c.organiser.Post(roll, fmt.Sprintf(`{"dice":%q}`, dice)).Want(422)
	}
	c.auditor.Post(roll, tenDice).Want(403)
	for range 2 {
		c.organiser.Post(roll, tenDice, "Idempotency-Key", "roll").Want(200)
	}
	c.organiser.Post(roll, tenDice).WantProblem(409, "already_rolled")
	drawn := c.raffle(path)
	if drawn.Dice != "3166254126" || drawn.Entries != 488 || len(drawn.Winners) != 2 || *drawn.Winners[0].Ticket != drawn.Winners[0].Entry {
		t.Errorf("the raffle is %+v", drawn)
	}
	c.wantAssurance(path, audit.ByRoom)
	if acts := ht.As[web.List[admin.Act]](c.auditor.Get("/admin/acts")).Items; acts[0].Game != drawn.ID || !strings.Contains(acts[0].Reason, "dice") {
		t.Errorf("the last act is %+v", acts[0])
	}
	if again := c.raffle(c.redraw(path, 1)); again.Chance != games.FromRoom || again.Number != 1 {
		t.Errorf("the redraw is %+v", again)
	}
	c.Wait(games.DiceWait)
	if lapsed := c.raffle(forgotten); lapsed.Void == nil || lapsed.Number != 2 {
		t.Errorf("a raffle whose dice never came is %+v", lapsed)
	}
	picture := c.anyone.Get(path + "/qr.png").Want(200)
	if code, err := png.Decode(strings.NewReader(picture.Body)); err != nil || code.Bounds().Dx() < 200 {
		t.Errorf("the QR code is no picture: %v", err)
	}
	if mediaType := picture.Header.Get("Content-Type"); mediaType != "image/png" {
		t.Errorf("the QR code is served as %s", mediaType)
	}
}

func TestAClosedRaffleTakesItsDiceAfterARestore(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	path := c.open(`,"chance":"room","entrants":"1-500"`)
	c.Wait(time.Hour)
	c.Check(c.House.House.LogRestore(t.Context(), house.Act{By: event.Staff("operator"), Reason: "a drill"}, ""))
	c.organiser.Post("/admin"+path+"/roll", tenDice).Want(200)
	if drawn := c.raffle(path); len(drawn.Winners) != 2 {
		t.Errorf("the raffle is %+v", drawn)
	}
	c.wantAssurance(path, audit.ByRoom)
}

func TestALottoDrawTakesTheChanceThatItIsGiven(t *testing.T) {
	t.Parallel()
	h, as := serve(t, likeBuiltIn(ht.StartBeacon(t), ht.StartBeacon(t)))
	boss := as(keys.Admin)
	boss.URL += web.Prefix
	for chance, want := range map[string]audit.Assurance{``: audit.ByHouse, `,"chance":"beacon"`: audit.ByBeacon, `,"chance":"room"`: audit.ByRoom} {
		id := string(ht.As[replay.Game](boss.Post("/admin/draws", `{"closes_in":"1m"`+chance+`}`).Want(201)).ID)
		h.Wait(time.Minute)
		if want == audit.ByRoom {
			boss.Post("/admin/raffles/"+id+"/roll", tenDice).Want(404)
			boss.Post("/admin/draws/"+id+"/roll", tenDice).Want(200)
			boss.Post("/admin/draws/"+id+"/roll", tenDice).WantProblem(409, "already_rolled")
		}
		h.Wait(time.Minute)
		club{anyone: boss}.wantAssurance("/games/"+id, want)
	}
}

func TestATicketKeepsItsNumberAndARedrawLeavesOutItsHolder(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	c.organiser.Post("/admin/raffles", raffleBody(`,"entrants":[{"tickets":"1-5"},{"tickets":"5"}]`)).WantProblem(422, "invalid_entrants")
	const list = `,"entrants":[{"label":"Ana","tickets":"101-190,350"},{"label":"Ben","tickets":"0"},{"label":"ANA","tickets":"200-290"},{"tickets":"7-8"}]`
	holderOf := func(ticket int64) string { return lo.Ternary(ticket > 100, "Ana", lo.Ternary(ticket == 0, "Ben", "")) }
	for _, each := range []string{``, `,"prizes_each":"any"`} {
		path := c.open(list + each)
		c.Wait(time.Minute)
		winners := c.raffle(path).Winners
		for _, winner := range winners {
			if winner.Label != holderOf(*winner.Ticket) {
				t.Errorf("ticket %d is called %q", *winner.Ticket, winner.Label)
			}
		}
		if each == "" && winners[0].Label == "Ana" && winners[1].Label == "Ana" {
			t.Errorf("one person won twice: %+v", winners)
		}
		prize := 1 + max(0, slices.IndexFunc(winners, func(w raffles.Winner) bool { return w.Label == "Ana" }))
		again := c.redraw(path, prize)
		c.Wait(time.Minute)
		numbers := lo.Map(c.links(again)[1:], func(row []string, _ int) string { return row[0] })
		won := c.raffle(again).Winners[0]
		if winners[prize-1].Label == "Ana" && !lo.Every([]string{"0", "7", "8"}, numbers) || !slices.Contains(numbers, fmt.Sprint(*won.Ticket)) || won.Label != holderOf(won.Entry) {
			t.Errorf("after %+v, the redraw among %q was won by %+v", winners, numbers, won)
		}
		c.wantAssurance(again, audit.ByHouse)
	}
	if first := c.all(""); len(c.all("?family="+string(first[0].ID))) != 2 || len(c.all("?near="+string(first[0].ID))) != 1 || first[1].ListMark != first[3].ListMark {
		t.Errorf("the raffles are %+v", first)
	}
}

func TestBannedAndDeletedPlayersAreNotInTheList(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	path := c.open("")
	var players []games.PlayerID
	for range 6 {
		players = append(players, c.Join())
		c.Play(players[len(players)-1], games.ID(strings.TrimPrefix(path, "/raffles/")), `{"type":"enter"}`)
	}
	first := ht.As[web.List[admin.RaffleEntrant]](c.organiser.Get("/admin" + path + "/entrants?limit=4"))
	rest := ht.As[web.List[admin.RaffleEntrant]](c.organiser.Get("/admin" + path + "/entrants?cursor=" + first.Next))
	if len(first.Items) != 4 || len(rest.Items) != 2 || rest.Items[1].Player != players[0] || rest.Items[1].Label == "" {
		t.Errorf("the organiser sees %+v and %+v", first, rest)
	}
	ban := func(player games.PlayerID) {
		_, err := c.House.House.Ban(t.Context(), player, house.Act{By: event.Staff("support"), Reason: "a test"})
		c.Check(err)
	}
	ban(players[0])
	c.Check(c.Members.Delete(t.Context(), players[2]))
	c.Wait(time.Minute)
	listed := func(path string) (numbers []string) {
		for line := range strings.Lines(c.anyone.Get(path + "/entries").Want(200).Body) {
			numbers = append(numbers, strings.Fields(line)[0])
		}
		return numbers
	}
	if got := listed(path); !slices.Equal(got, []string{"2", "4", "5", "6"}) {
		t.Fatalf("the sealed list has %q", got)
	}
	winners := lo.Map(c.raffle(path).Winners, func(w raffles.Winner, _ int) raffle.Winner { return w.Winner })
	left := lo.Without([]int64{2, 4, 5, 6}, winners[0].Entry, winners[1].Entry)
	ban(players[left[0]-1])
	again := c.redraw(path, 1)
	c.Wait(time.Minute)
	if got := listed(again); !slices.Equal(got, []string{fmt.Sprint(left[1])}) {
		t.Errorf("of %v, the redraw has %q", left, got)
	}
	c.Sync()
	for number, want := range map[int64]projections.NoticeType{left[1]: projections.NoticeWin, winners[0].Entry: projections.NoticeRedrawn, winners[1].Entry: projections.NoticeWin} {
		if got, err := c.Views.Notices(players[number-1], projections.NoticeFilter{In: projections.Seqs{Before: math.MaxInt64}, Limit: 1}); len(got) != 1 || got[0].Type != want {
			t.Errorf("entry %d was last told %+v, want %q: %v", number, got, want, err)
		}
	}
}

func TestARaffleIsAsSureAsItsWeakestDraw(t *testing.T) {
	t.Parallel()
	c := startClub(t, ht.StartBeacon(t).Use)
	path := c.open(tickets(9))
	c.Wait(2 * time.Minute)
	redraw := func(prize int, chance games.Source) string {
		reply := c.organiser.Post("/admin"+path+"/redraw", fmt.Sprintf(`{"prize":%d,"reason":"r","chance":%q}`, prize, chance))
		return "/raffles/" + string(ht.As[replay.Game](reply.Want(201)).ID)
	}
	want := func(path string, assurance audit.Assurance) {
		t.Helper()
		c.wantAssurance(path, assurance)
		if shown := ht.As[audit.Assured](c.anyone.Get(gameOf(path) + "/assurance")); shown.Assurance != assurance {
			t.Errorf("the page is told %+v, want %s", shown, assurance)
		}
	}
	c.organiser.Post("/admin"+redraw(1, games.FromHouse)+"/void", `{"reason":"r"}`).Want(200)
	want(path, audit.ByBeacon)
	if first := c.raffle(path).Winners[0]; first.RedrawnIn != "" {
		t.Errorf("a void redraw took the prize of %+v", first)
	}

	byDice := redraw(1, games.FromRoom)
	c.Wait(time.Hour)
	c.organiser.Post("/admin"+byDice+"/roll", tenDice).Want(200)
	want(path, audit.ByRoom)
	rolled, winners := c.raffle(byDice), c.raffle(path).Winners
	if rolled.DrawnAt != event.TimeOf(c.Now()) || winners[0].RedrawnIn != rolled.ID || winners[1].RedrawnIn != "" {
		t.Errorf("the redraw is %+v, and the first winners are %+v", rolled, winners)
	}

	redraw(2, games.FromHouse)
	c.Wait(time.Minute)
	want(path, audit.ByHouse)
	want(byDice, audit.ByHouse)
	var told strings.Builder
	ht.As[audit.Verdict](c.anyone.Get(gameOf(byDice) + "/audit")).Write(&told)
	if text := told.String(); !strings.Contains(text, "which a member of staff (id s_") || strings.Contains(text, "staff:") {
		t.Errorf("the verdict says %s", text)
	}
}
