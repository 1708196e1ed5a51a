package browsertest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/projections"
)

func (d desk) signInAs(role keys.Role) {
	d.Visit("/admin/sign-in")
	d.fillIn("token", d.token(role, "club")+kb.Enter)
	d.wantIn("#who", string(role))
}

// setField gives a value to a control whose keystrokes differ from one browser to another.
func (d desk) setField(name, value string) {
	d.t.Helper()
	d.Find(fmt.Sprintf(`[name=%q]`, name))
	browsertest.Eval[bool](d.Browser, fmt.Sprintf(`(field => {
		field.value = %q;
		return ["input", "change"].every(type => field.dispatchEvent(new Event(type, { bubbles: true })));
	})(document.querySelector('[name=%q]'))`, value, name))
}

func (d desk) onlyContest() projections.Contest {
	d.t.Helper()
	all, err := d.House.Views.Contests(projections.ContestFilter{Limit: 10})
	d.House.Check(err)
	if len(all) != 1 {
		d.t.Fatalf("there are %d contests, want 1", len(all))
	}
	return all[0]
}

func TestAnOrganiserOpensOneContestHoweverOftenItIsSent(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.signInAs(keys.Organiser)
	d.Click(`nav [href="/admin/contests"]`)
	d.WantText("No contest is open.")
	d.press("open-contest")
	d.fillIn("title", "<i>Evening</i> show")
	d.setField("kind", "klondike")
	d.wantIn("dialog", "A contest without scoring ranks nobody.")
	d.setField("kind", "deal")
	d.setField("board", "uk")
	d.setField("closing", "at")
	d.setField("time", "21:30")
	d.Click(`[name="repeat"]`)
	d.wantIn("dialog", "UK: 22 cases", "It closes on")
	d.Look("admin-contest-open")
	done, release := d.holdAnswers()
	d.DoubleClick(`[data-key="confirm"]`)
	<-done
	d.Visit("/healthz")
	release()
	d.Visit("/admin/contests")
	d.wantIn("#outcomes", "The contest “<i>Evening</i> show” was made, once.")
	d.wantIn("#open", "UK board", "repeats every day")
	d.wantNoMarkup()
	d.Look("admin-contests")
	closes := d.onlyContest().ClosesAt.Time()
	if got := browsertest.Eval[string](d.Browser, fmt.Sprintf(`new Date(%d).toTimeString().slice(0, 8)`, closes.UnixMilli())); got != "21:30:00" {
		t.Errorf("it closes at %s", got)
	}
}

func TestAContestIsFollowedStoppedAndVoided(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h := d.House
	plan := contests.Plan{Title: "<i>Daily</i>", Kind: "klondike", ClosesIn: 90 * time.Minute, Repeat: true, Every: 24 * time.Hour}
	daily, err := h.Contests.Open(t.Context(), plan, house.Act{By: event.Staff("club")})
	h.Check(err)
	maple := d.member("chat-41", "Maple")
	entry, err := h.Contests.Enter(t.Context(), daily.ID, house.Start{Player: maple})
	h.Check(err)
	d.drawAndLeave(maple, entry.ID)
	page := "/admin/contests/" + string(daily.ID)

	d.signInAs(keys.Auditor)
	for path, text := range map[string]string{"/admin/contests": "repeats every day", page: "Maple"} {
		d.Visit(path)
		d.WantText(text)
		if d.Has(`[data-key="open-contest"], [data-key="stop"], [data-key="void"]`) {
			t.Errorf("%s offers an auditor a change", path)
		}
	}

	d.signInAs(keys.Organiser)
	d.Visit("/admin/games")
	d.Click(`tbody a[href="` + page + `"]`)
	d.wantIn("#summary", "Open", "1 h ", "Every day")
	d.Until(fmt.Sprintf(`document.querySelector('[name="link"]').value === "%s/contests/%s"`, d.URL, daily.ID))
	d.wantIn("#standings", "1 Maple #"+tagOf(maple))
	d.Look("admin-contest")
	d.press(string(entry.ID))
	d.wantIn("#ruling", "An entry in <i>Daily</i>", "until the contest closes")
	d.Settle()
	if d.Has(`#review, .replay-side`) {
		t.Error("an entry's review or replay is offered before the close")
	}
	d.Look("admin-entry")

	d.Visit(page)
	d.press("stop")
	d.wantIn("dialog", "No other opens after it.")
	d.Press("holidays" + kb.Enter)
	d.wantIn("#summary", "The last of its series: holidays")
	if d.Has(`[data-key="void"]`) {
		t.Error("an organiser is offered the void of a contest that has a result")
	}
	d.signInAs(keys.Admin)
	d.Visit(page)
	d.press("void")
	d.wantIn("dialog", "closes now and ranks nobody")
	d.Press("<i>the deal got out</i>" + kb.Enter)
	d.wantIn("#summary", "Void, so nobody is ranked: <i>the deal got out</i>", "Was set to close")
	d.wantIn("#standings", "Unranked")
	d.wantNoMarkup()
	d.Look("admin-contest-void")
	d.onlyContest()

	d.Click(`nav [href="/admin/acts"]`)
	d.wantIn("tbody", "Opened the contest <i>Daily</i>", "Stopped the series of <i>Daily</i> holidays", "Voided the contest <i>Daily</i>")
}

func TestASeriesRepeatsAtItsLengthAndItsSeasonIsChosen(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.admin().Post("/admin/seasons", `{"title":"Winter league"}`).Want(201)
	d.signInAs(keys.Organiser)
	d.Visit("/admin/contests")
	d.press("open-contest")
	d.fillIn("title", "Weekly")
	d.Click(`[name="repeat"]`)
	d.setField("length", "7")
	d.Until(`document.querySelector('[name="every"]').value === "7"`)
	d.setField("every", "14")
	d.setField("length", "3")
	d.press("confirm")
	d.Until(`document.activeElement.matches('[name="season"]:invalid')`)
	d.setField("season", "none")
	d.press("confirm")
	d.wantIn("#open", "Weekly", "repeats every 14 days")
	if contest := d.onlyContest(); contest.Season != "" {
		t.Errorf("the contest is in the season %s", contest.Season)
	}
}
