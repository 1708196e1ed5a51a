package browsertest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/baize/baize/api/browsertest"
)

// wantBoardFits checks that on a short phone, upright and sideways, every control of a board, bar those in a list, is in
// the window and clear of the others. It leaves the window wide.
func wantBoardFits(t *testing.T, b *browsertest.Browser, name string) {
	t.Helper()
	b.Look(name)
	wantBoardFitsIn(t, b, name+"-short", 360, 640)
	wantBoardFitsIn(t, b, name+"-sideways", 740, 360)
	b.Wide()
}

func wantBoardFitsIn(t testing.TB, b *browsertest.Browser, name string, width, height int64) {
	t.Helper()
	b.Resize(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch)
	faults := browsertest.Eval[[]string](b, `(() => {
		scrollTo(0, 0);
		const controls = [...document.querySelectorAll(".felt :is(button, input):not(td *)")]
			.filter(e => e.checkVisibility()).map(e => ({ name: e.ariaLabel || e.textContent || e.name, box: e.getBoundingClientRect(), e }));
		const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
		const felt = document.querySelector(".felt:has(.blackjack)")?.getBoundingClientRect();
		if (innerWidth > innerHeight && felt?.bottom > innerHeight) return ["the table ends at " + Math.round(felt.bottom)];
		return controls.flatMap(({ name, box, e }, at) => [
			box.bottom > innerHeight && name + " ends at " + Math.round(box.bottom),
			e.matches("button:not(.slot, .briefcase)") && e.scrollWidth > e.clientWidth + 1 && name + " is too narrow for its words",
			...controls.slice(0, at).map(other => !e.closest(".plaque") && meet(box, other.box) && name + " overlaps " + other.name),
		]).filter(Boolean);
	})()`)
	if len(faults) > 0 {
		t.Errorf("%s, at %d×%d: %q", name, width, height, faults)
	}
	if dir := os.Getenv("BAIZE_SCREENSHOTS"); dir != "" {
		picture, err := chromedp.Run(b.Context, chromedp.CaptureScreenshot())
		b.House.Check(err)
		b.House.Check(os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o644))
	}
}
