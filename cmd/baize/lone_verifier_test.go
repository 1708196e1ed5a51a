package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/baize/baize/cmd/verify"
	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/internal/slow"
)

const loneVerifier = module + "cmd/baize-verify"

func goFor(t *testing.T, system, cgo string, args ...string) string {
	t.Helper()
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH=amd64", "CGO_ENABLED="+cgo), t.Output()
	out, err := command.Output()
	must(t, err)
	return string(out)
}

func TestTheLoneVerifierNeedsNoServerAndNoCompilerOfC(t *testing.T) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		// With cgo off, a package's C would be left out of the listing. The standard library does without its own.
		needs := goFor(t, system, "1", "list", "-deps", "-f", `{{if not .Standard}}{{.ImportPath}}{{if .CgoFiles}} with cgo{{end}}{{end}}`, loneVerifier)
		wantText(t, needs, module+"internal/proof/audit\n")
		for _, need := range regexp.MustCompile(`(?m)^.*(nats|sql|with cgo).*$`).FindAllString(needs, -1) {
			t.Errorf("on %s, baize-verify needs %s", system, need)
		}
		if slow.On() {
			// With the release's -trimpath, the two share what they have compiled.
			goFor(t, system, "0", "build", "-trimpath", "-o", os.DevNull, loneVerifier)
		}
	}
}

func TestTheLoneVerifierAnswersAsTheServersDoes(t *testing.T) {
	const export, proof = "testdata/format1/export.jsonl", "testdata/format1/proof.jsonl"
	whole, err := os.ReadFile(export)
	must(t, err)
	cut := filepath.Join(t.TempDir(), "cut.jsonl")
	must(t, os.WriteFile(cut, whole[:len(whole)/2], 0o600))
	same := func(exit int, args ...string) string {
		t.Helper()
		want, wantTold := baize(t, exit, append([]string{"verify"}, args...)...)
		var out, told strings.Builder
		got := verify.Run(t.Context(), catalog.All(), args, &out, &told)
		if got != exit || out.String() != want || strings.ReplaceAll(told.String(), "baize-verify", "baize") != wantTold {
			t.Errorf("%q gives %d:\n%s%s\nwant %d:\n%s%s", args, got, &out, &told, exit, want, wantTold)
		}
		return out.String()
	}
	same(exitFine, export, "--against", "testdata/format1/answers.jsonl")
	same(exitFine, proof, "--json")
	same(exitFound, cut)
	same(exitUnable, "testdata/format1/token.txt")
	same(exitUnable, proof, "--key", "nonsense")
	same(exitUnable, proof, "--witnesses", "")
	same(exitUnable)
	t.Setenv("BAIZE_JSON", "true")
	wantText(t, same(exitFine, proof), `{"ok":true`)
}
