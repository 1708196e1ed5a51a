package browsertest_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/internal/server"
)

func TestAnAdminTakesTheFirstSteps(t *testing.T) {
	const name = "<i>The Royal Oak</i> Card and Games Society of Upper Marsh"
	d := desk{browsertest.Start(t, func(c *server.Config) { c.Backups = t.TempDir() }), t}
	d.SignIn()
	d.wantIn("#first-steps", "Name the house", "Invite members", "Copy the backups")
	d.Look("admin-first-steps")
	d.press("backups")
	d.Until(`!document.querySelector('[data-key="backups"]')`)

	d.Click(`#first-steps a`)
	d.fillIn("house", name)
	d.Press(kb.Enter)
	d.Until(`document.title.endsWith("Upper Marsh") && document.querySelector("#staff") !== null`)
	d.press("add")
	d.Press("<i>Rowan</i>" + kb.Enter)
	d.wantIn("#staff", "<i>Rowan</i>", "Organiser")
	d.Look("admin-staff-link")
	link := browsertest.Eval[string](d.Browser, `document.querySelector('[name="link"]').value.replace(location.origin, "")`)
	d.Press(kb.Escape)
	d.wantNoMarkup()
	d.Look("admin-house")

	rowan := desk{d.Another(), t}
	rowan.Visit(link)
	rowan.Look("admin-invited")
	rowan.Click("button.primary")
	rowan.wantIn("#who", "<i>Rowan</i>", "organiser")
	rowan.wantIn("#period", "Over time")

	d.press("remove")
	d.press("confirm")
	d.wantIn("#staff", "Nobody has been added yet.")
	rowan.ExpectError("401")
	rowan.Visit("/admin")
	rowan.WantText("Staff sign-in")
	d.Sit(`{"kind":"klondike"}`)
	d.Until(`document.title.startsWith("Klondike") && document.title.endsWith("Upper Marsh")`)
	d.Look("named-house")
}
