package browsertest_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/baize/baize/api/browsertest"
)

// axeSource reads axe-core from among the tools that check the pages, so that it is no part of the product.
func axeSource(t *testing.T) string {
	if output, err := exec.CommandContext(t.Context(), "../../.ci/install-js-tools").CombinedOutput(); err != nil {
		t.Fatalf("installing axe-core, which needs npm: %v\n%s", err, output)
	}
	source, err := os.ReadFile("../../.ci/bin/node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func (d desk) wantAxePasses(axe, name string) {
	d.t.Helper()
	for _, fault := range browsertest.Eval[[]string](d.Browser, axe+`;
		axe.run({ resultTypes: ["violations"], preload: false }).then(({ violations }) =>
			violations.map(({ id, nodes }) => id + ": " + nodes.slice(0, 3).map(({ html }) => html.slice(0, 120)).join(" | ")))`) {
		d.t.Errorf("%s: %s", name, fault)
	}
}

func TestAxeFindsNothingOnAnyPage(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.ExpectError("status of 4") // the pages of sign-in links are opened without a code
	axe := axeSource(t)
	d.Narrow()
	for _, stop := range append(d.everyPage(), tourStop{"a mistyped address", "/nowhere"}) {
		d.Visit(stop.path)
		d.Until(pageIsDrawn)
		d.wantAxePasses(axe, stop.name)
	}
}
