//go:build !js

package verify

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/text/encoding/unicode"

	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/internal/proof/audit"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

// enterAuditorsFolder goes to a folder with a frozen house's files, its key and a policy that it does not meet.
func enterAuditorsFolder(t *testing.T) (key string) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../baize/testdata/format1")))
	t.Chdir(dir)
	key = regexp.MustCompile(`"key":"([^"]+)"`).FindStringSubmatch(read(t, "proof.jsonl"))[1]
	write(t, "house.pub", key+"\n")
	_, witness, err := note.GenerateKey(rand.Reader, "witness.example")
	must(t, err)
	write(t, "policy.txt", "witness north "+witness+"\nquorum north\n")
	return key
}

func run(t *testing.T, wantExit int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, told strings.Builder
	if exit := Run(t.Context(), catalog.All(), args, &out, &told); exit != wantExit {
		t.Fatalf("%q gives %d, want %d\n%s%s", args, exit, wantExit, &out, &told)
	}
	return out.String(), told.String()
}

func wantText(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(html.UnescapeString(got), want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func hashOf(t *testing.T, path string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(read(t, path))))
}

func TestAReportHasTheVerdictAndAllThatItRestsOn(t *testing.T) {
	key := enterAuditorsFolder(t)
	out, _ := run(t, 0, "export.jsonl", "--key", "house.pub", "--against", "answers.jsonl", "--report", "audit.html", "--json")
	var verdict audit.Verdict
	must(t, json.Unmarshal([]byte(out), &verdict))
	page := read(t, "audit.html")
	wantText(t, page, "export.jsonl", hashOf(t, "export.jsonl"), key, "Given by the auditor", "answers.jsonl", hashOf(t, "answers.jsonl"),
		"(log format 1)", " UTC", verdict.Summary(), "Assurance: "+string(verdict.Assurance), verdict.AssuranceDetail)
	wantText(t, page, verdict.Unproved...)
	for _, check := range verdict.Checks {
		wantText(t, page, check.Detail)
	}

	run(t, 1, "proof.jsonl", "--witnesses", "policy.txt", "--report", "audit.html")
	wantText(t, read(t, "audit.html"), "The audit FAILED", hashOf(t, "proof.jsonl"), key, "Taken from the file", hashOf(t, "policy.txt"), "Witnesses: north")
}

func TestAReportHashesWhatTheAuditDidNotReach(t *testing.T) {
	enterAuditorsFolder(t)
	write(t, "broken.jsonl", "{\"seq\":\n"+strings.Repeat(read(t, "export.jsonl"), 100))
	run(t, 1, "broken.jsonl", "--report", "audit.html")
	wantText(t, read(t, "audit.html"), hashOf(t, "broken.jsonl"), "none could be read from the file")
}

func TestAReportReplacesNothingButAPage(t *testing.T) {
	enterAuditorsFolder(t)
	must(t, os.Link("proof.jsonl", "link.html"))
	for path, want := range map[string]string{
		"./proof.jsonl": "one of the audit's inputs", "link.html": "one of the audit's inputs", "house.pub": "one of the audit's inputs",
		"policy.txt": "one of the audit's inputs", "answers.jsonl": "one of the audit's inputs", "backup.zip": "replaces only an .html file",
		".": "is not a file", "-": "is not a file", "missing/audit.html": "missing/audit.html cannot be written",
	} {
		out, told := run(t, 2, "proof.jsonl", "--key", "house.pub", "--witnesses", "policy.txt", "--against", "answers.jsonl", "--report="+path)
		if wantText(t, told, want); out != "" {
			t.Errorf("the audit ran before %s was refused", path)
		}
	}
}

func TestNoReportIsLeftByAnAuditThatCannotBeDone(t *testing.T) {
	enterAuditorsFolder(t)
	dir := t.TempDir()
	run(t, 2, "token.txt", "--report", dir+"/audit.html")
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left: %v, %v", left, err)
	}
}

func TestAKeyIsReadAsWindowsSavesIt(t *testing.T) {
	key := enterAuditorsFolder(t)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(key + "\r\n")
	must(t, err)
	for _, text := range []string{wide, "\uFEFF" + key + "\r\n"} {
		write(t, "house.pub", text)
		out, _ := run(t, 0, "proof.jsonl", "--key", "house.pub")
		wantText(t, out, "signed by the key that you gave")
	}
}
