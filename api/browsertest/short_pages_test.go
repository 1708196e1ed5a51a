package browsertest_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/server/housetest"
)

const (
	hundredPicks = `{"type":"buy","quick_picks":100}`
	pickByHand   = `{"type":"buy","white":[1,2,3,4,5],"mega":6}`
)

// replayReads is what a page has fetched from the replay route.
type replayReads struct{ WithViews, Bytes int }

func readsOfReplay(b *browsertest.Browser) replayReads {
	return browsertest.Eval[replayReads](b, `(() => {
		const reads = performance.getEntriesByType("resource").filter(read => read.name.includes("/replay?"));
		return {
			WithViews: reads.filter(read => !read.name.includes("without_views")).length,
			Bytes: reads.reduce((sum, read) => sum + read.decodedBodySize, 0),
		};
	})()`)
}

func richPlayer(b *browsertest.Browser) games.PlayerID {
	player := b.House.Join()
	_, err := b.House.House.Credit(b.Context, player, 100_000_00, house.Act{By: event.Staff("support"), Reason: "a test"})
	b.House.Check(err)
	return player
}

func TestAReplayWithShortPagesReachesAnyFrame(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	player := d.House.Join()
	id := d.House.Begin(player, "deal_tracker", "").ID
	for offer := range 100 {
		d.House.Play(player, id, fmt.Sprintf(`{"type":"record_offer","cents":%d}`, 1000_00+offer))
	}
	for range 320 {
		d.House.Play(player, id, `{"type":"toggle","cents":100}`)
	}
	last := d.House.Play(player, id, `{"type":"leave"}`)

	// The linked frame is drawn while the opening frames and the list are still held back.
	drawn := make(chan struct{})
	d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/replay") && r.FormValue("from") != "390" {
			select {
			case <-drawn:
			case <-r.Context().Done():
			}
		}
		site.ServeHTTP(w, r)
	}))
	d.Visit("/games/" + string(id) + "#v=390")
	d.Until(`document.querySelector('.felt[aria-busy="false"]')?.innerText && document.querySelector(".replay-title a").hash === "#v=390"`)
	close(drawn)
	d.wantMove(390)
	lottoWantCount(d.Browser, ".replay-moves [data-version]", 200)

	before := readsOfReplay(d.Browser)
	d.Click(`.replay-moves [data-version="250"]`)
	d.wantMove(250)
	d.press("forward")
	d.wantMove(251)
	if reads := readsOfReplay(d.Browser).WithViews - before.WithViews; reads != 1 {
		t.Errorf("a jump and a step took %d requests", reads)
	}

	// This house does not cheat, so the verdict on one that did is made up.
	d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if !strings.HasSuffix(r.URL.Path, "/audit") {
			site.ServeHTTP(w, r)
			return
		}
		fmt.Fprintf(w, `{"ok":false,"unproved":[],"checks":[{"name":"dealing","ok":false,"seq":%d,"detail":"a late fault"}]}`, last.Receipt.Seq-2)
	}))
	d.SignIn()
	d.Visit("/admin/games/" + string(id))
	d.Click(".replay-tick.bad")
	d.wantMove(last.Version - 2)
	d.wantIn(".replay-mark", "a late fault")
}

func TestALargeLottoIsCheckedWithoutItsViews(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	player := richPlayer(d.Browser)
	id := d.House.Begin(player, "lotto", "").ID
	for range 10 {
		d.House.Play(player, id, hundredPicks)
	}
	for range 100 { // their frames come to 11 MB
		d.House.Play(player, id, pickByHand)
	}
	d.House.Play(player, id, `{"type":"leave"}`)

	d.Visit("/games/" + string(id))
	d.press("check")
	d.WantText("derived here from the two seeds, all 1006 are the ones shown")
	lottoWantCount(d.Browser, ".replay-moves [data-version]", 112)
	if read := readsOfReplay(d.Browser).Bytes; read > 4<<20 {
		t.Errorf("the page read %d bytes of the replay", read)
	}

	// A house that passed off chosen numbers as quick picks is caught.
	d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if !strings.HasSuffix(r.URL.Path, "/replay") {
			site.ServeHTTP(w, r)
			return
		}
		honest := httptest.NewRecorder()
		r.Header.Del("Accept-Encoding")
		site.ServeHTTP(honest, r)
		fmt.Fprint(w, strings.ReplaceAll(honest.Body.String(), pickByHand, `{"type":"buy","quick_picks":1}`))
	}))
	d.press("check")
	d.WantText("number 1007 was shown as No. 1001: 1 2 3 4 5 + 6")
}

func TestAPublicDrawIsToldAndCheckedFromPagesOfOneFrame(t *testing.T) {
	d := desk{browsertest.Start(t, housetest.StartBeacon(t).Use), t}
	player := d.Sit(`{"kind":"deal_tracker"}`).Player
	other := richPlayer(d.Browser)
	id := lottoOpen(d.Browser, "2005", time.Minute)
	for range 3 {
		d.House.Play(other, id, hundredPicks)
		d.House.Play(player, id, pickByHand)
		d.House.Play(player, id, `{"type":"buy","quick_picks":1}`)
	}
	d.House.Wait(time.Minute)
	d.House.Wait(time.Minute)
	d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/replay") {
			query := r.URL.Query()
			query.Set("limit", "1")
			r.URL.RawQuery = query.Encode()
		}
		site.ServeHTTP(w, r)
	}))

	d.Visit("/games/" + string(id))
	d.press("check")
	d.WantText("derived here from the sealed list and the beacon's round, all 9 are the ones shown")
	lottoWantCount(d.Browser, ".replay-moves [data-version]", d.House.Game(player, id).Version)

	d.SignIn()
	d.Visit("/admin/draws?draw=" + string(id))
	d.wantIn(".draws-timeline", "306 tickets in 9 purchases", "was fixed by its hash", "of the drand beacon")
	lottoWantCount(d.Browser, ".draws-timeline .done", 6)
}
