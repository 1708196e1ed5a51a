package main

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/cmd/verify"
	"github.com/baize/baize/games/catalog"
	ht "github.com/baize/baize/internal/server/housetest"
)

func TestMain(m *testing.M) {
	defer browsertest.Stop()
	m.Run()
}

// page is verify.html, opened from disk.
type page struct {
	*browsertest.Browser
	t *testing.T
}

func (p page) read(path string) string {
	text, err := os.ReadFile(path)
	p.House.Check(err)
	return string(text)
}

func (p page) write(name, text string) string {
	path := filepath.Join(p.t.TempDir(), name)
	p.House.Check(os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (p page) fixture(name string) string {
	path, err := filepath.Abs("../baize/testdata/" + name)
	p.House.Check(err)
	return path
}

func (p page) choose(id string, paths ...string) {
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("#"+id), paths))
}

func (p page) drop(paths ...string) {
	at := p.Find(".drop")
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(p.Context, input.DispatchDragEvent, input.DispatchDragEventParams{
			Type: step, X: at.X, Y: at.Y, Data: &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1},
		})
		p.House.Check(err)
	}
}

// save clicks a link, and gives what the browser has put on the disk.
func (p page) save(link string) string {
	dir := p.t.TempDir()
	_, err := chromedp.Call(p.Context, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: dir, BrowserContextID: chromedp.FromContext(p.Context).BrowserContextID,
	})
	p.House.Check(err)
	p.Click(link)
	path := filepath.Join(dir, browsertest.Eval[string](p.Browser, fmt.Sprintf(`document.querySelector(%q).download`, link)))
	ht.Await(p.t, "the download", func() bool {
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	})
	return p.read(path)
}

func (p page) command(args ...string) (stdout, stderr string) {
	var out, told strings.Builder
	verify.Run(p.t.Context(), catalog.All(), args, &out, &told)
	return out.String(), told.String()
}

// wantAsCommand waits for a verdict, and compares it and the report with what the command gives.
func (p page) wantAsCommand(grade string, args ...string) {
	p.t.Helper()
	p.WantText(filepath.Base(args[0]) + ": ")
	if !p.Has("#result .verdict." + grade) {
		p.t.Errorf("%q is not shown as %s: %s", args, grade, browsertest.Eval[string](p.Browser, `document.querySelector("#result .verdict").innerText`))
	}
	report := filepath.Join(p.t.TempDir(), "report.html")
	want, told := p.command(append(args, "--json", "--report", report)...)
	if got := p.save("#save-json"); got != want {
		p.t.Fatalf("%q: the page gives\n%s\nand the command\n%s%s", args, got, want, told)
	}
	whoAndWhen := regexp.MustCompile(`(?s)<dt>Verifier</dt>.*?</dl>`)
	if got, want := p.save("#save-report"), p.read(report); whoAndWhen.ReplaceAllString(got, "") != whoAndWhen.ReplaceAllString(want, "") {
		p.t.Errorf("%q: the page's report is\n%s\nand the command's\n%s", args, got, want)
	}
}

func (p page) wantRefusal(text string) {
	p.t.Helper()
	p.WantText(text)
	if p.Has("#result *, #saving:not([hidden])") {
		p.t.Errorf("a verdict is shown beside %q", text)
	}
}

func TestVerifyHTML(t *testing.T) {
	browsertest.Start(t) // skips before the slow build, where there is no browser
	built := filepath.Join(t.TempDir(), "verify.html")
	if err := build(t.Context(), ownVerifier, "", built); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name string
		run  func(page)
	}{
		{"honest files", honestFiles}, {"forged files", forgedFiles}, {"files that are neither", otherFiles},
		{"a key, a policy and kept files", givenFiles}, {"a large file", largeFile}, {"no network", noNetwork},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := page{browsertest.Start(t), t}
			p.Do(chromedp.Navigate("file://" + built))
			test.run(p)
		})
	}
}

func honestFiles(p page) {
	p.Look("verify-empty")
	for _, honest := range [][2]string{{"format1/proof.jsonl", "passed"}, {"format1/export.jsonl", "limited"}, {"contests/proof.jsonl", "passed"}} {
		p.drop(p.fixture(honest[0]))
		p.wantAsCommand(honest[1], p.fixture(honest[0]))
		p.Look("verify-" + honest[1])
	}
}

func forgedFiles(p page) {
	proof, export := p.read(p.fixture("format1/proof.jsonl")), p.read(p.fixture("format1/export.jsonl"))
	seeds := regexp.MustCompile(`"server_seed":"[0-9a-f]{8}`)
	for name, text := range map[string]string{
		"proof-seed.jsonl":  seeds.ReplaceAllString(proof, `"server_seed":"00000000`),
		"export-seed.jsonl": seeds.ReplaceAllString(export, `"server_seed":"00000000`),
		"cut.jsonl":         export[:len(export)/2],
		"markup.jsonl":      strings.Replace(export, `{"seq":9,`, `{"seq":9,"<img src=x>":1,`, 1),
	} {
		path := p.write(name, text)
		p.choose("log", path)
		p.wantAsCommand("failed", path)
		if p.Has("img") {
			p.t.Errorf("%s has put an element in the page", name)
		}
	}
	p.Look("verify-failed")

	lines := strings.Split(strings.TrimSpace(proof), "\n")
	lines[0] = strings.Replace(lines[0], fmt.Sprintf(`"events":%d`, len(lines)/2), fmt.Sprintf(`"events":%d`, len(lines)/2-1), 1)
	path := p.write("without-seed.jsonl", strings.Join(lines[:len(lines)-2], "\n"))
	p.choose("log", path)
	p.wantAsCommand("incomplete", path)
	p.Look("verify-incomplete")
}

func otherFiles(p page) {
	for _, path := range []string{p.fixture("format1/backup.zip"), p.write("empty.jsonl", ""), p.write("newer.jsonl", `{"proof":99}`+"\n")} {
		p.choose("log", path)
		_, told := p.command(path)
		_, reason, _ := strings.Cut(strings.TrimSpace(told), path)
		p.wantRefusal(filepath.Base(path) + reason)
	}
	p.Look("verify-refused")
	p.drop(p.fixture("format1/proof.jsonl"), p.fixture("format1/export.jsonl"))
	p.wantRefusal("one proof or export at a time")
	p.drop(p.fixture("format1"))
	p.wantRefusal("format1 cannot be verified")
}

func givenFiles(p page) {
	export, answers := p.fixture("format1/export.jsonl"), p.fixture("format1/answers.jsonl")
	key := p.write("house.pub", regexp.MustCompile(`"key":"([^"]+)"`).FindStringSubmatch(p.read(export))[1]+"\n")
	_, stranger, err := note.GenerateKey(rand.Reader, "stranger.example")
	p.House.Check(err)
	policy := p.write("policy.txt", "witness north "+stranger+"\nquorum north\n")

	p.Click("summary")
	p.choose("key-file", key)
	p.choose("kept", answers)
	p.choose("log", export)
	p.wantAsCommand("limited", export, "--key", key, "--against", answers)
	p.choose("policy", policy)
	p.wantAsCommand("failed", export, "--key", key, "--against", answers, "--witnesses", policy)
	p.Look("verify-given")
	p.choose("policy", answers)
	p.wantRefusal("answers.jsonl: it is not a witness policy")

	p.Click("#clear")
	p.choose("key-file", p.write("failed-download.pub", ""))
	p.wantRefusal("failed-download.pub is not a public key")
	p.Click("#key-text")
	_, err = chromedp.Call(p.Context, input.InsertText, input.InsertTextParams{Text: stranger})
	p.House.Check(err)
	p.wantAsCommand("failed", export, "--key", stranger)
}

func largeFile(p page) {
	// Blank lines are passed over, and here put events on both sides of several slices' edges.
	large := p.write("large.jsonl", strings.ReplaceAll(p.read(p.fixture("format1/export.jsonl")), "\n", strings.Repeat("\n", 10_000)))
	// A hand would race the audit. This presses Cancel before the worker's next message is heard.
	browsertest.Eval[bool](p.Browser, `new MutationObserver((_, observer) => {
		if (document.querySelector("progress").value === 0) return;
		observer.disconnect();
		window.shown = document.querySelector("#working").innerText;
		document.querySelector("#cancel").click();
	}).observe(document.querySelector("progress"), { attributes: true }), true`)
	p.choose("log", large)
	p.wantRefusal("Cancelled: large.jsonl was not verified.")
	if shown := browsertest.Eval[string](p.Browser, "window.shown"); !strings.Contains(shown, "1.0 of 4.") {
		p.t.Errorf("the progress was %q", shown)
	}
	p.Click("#again")
	p.wantAsCommand("limited", large)

	p.House.Check(os.Remove(large))
	p.Click("summary")
	p.Click("#clear")
	p.wantRefusal("large.jsonl cannot be verified")
}

func noNetwork(p page) {
	p.ExpectError("Content Security Policy")
	if browsertest.Eval[bool](p.Browser, fmt.Sprintf(`fetch(%q, { mode: "no-cors" }).then(() => true, () => false)`, p.URL+"/healthz")) {
		p.t.Error("the page has reached the test's own house")
	}
}
