package policy_test

import (
	"crypto/rand"
	"fmt"
	"strings"
	"testing"

	cosignature "github.com/transparency-dev/formats/note"
	"golang.org/x/mod/sumdb/note"
	"golang.org/x/text/encoding/unicode"

	"github.com/baize/baize/internal/proof/policy"
)

func newKey(name string) (plain, cosigning string) {
	_, plain, _ = note.GenerateKey(rand.Reader, name)
	cosigning, _ = cosignature.VKeyToCosignatureV1(plain)
	return plain, cosigning
}

func TestAPolicyAsPeopleSaveIt(t *testing.T) {
	plain, a := newKey("a.example")
	_, b := newKey("b.example")
	clean := fmt.Sprintf("# ours\nwitness a %s https://a.example\nwitness b %s\ngroup both all a b\nquorum both\n", a, b)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean": clean, "UTF-16": wide, "Notepad": "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"), "no last newline": strings.TrimSpace(clean),
		"tabs and remarks": strings.ReplaceAll(strings.ReplaceAll(clean, " ", "\t"), "\n", " # so\n\n"), "a plain key": strings.Replace(clean, a, plain, 1),
	} {
		p, err := policy.Read(strings.NewReader(text))
		if err != nil || policy.List(p.Names()) != "a and b" || p.Witnesses()[0].VKey != a || p.Witnesses()[0].URL.Host != "a.example" {
			t.Errorf("%s: %+v, %v", name, p, err)
		}
	}
}

func TestABadPolicyIsToldByItsCause(t *testing.T) {
	_, a := newKey("a.example")
	var many string
	for i := range 33 {
		_, key := newKey("w.example")
		many += fmt.Sprintf("witness w%d %s\n", i, key)
	}
	for text, want := range map[string]string{
		"":                              "exactly one quorum",
		"quorum none":                   "asks nothing of any witness",
		"<html>":                        `unknown keyword: "<html>"`,
		"witness a nokey":               "invalid witness vkey",
		"witness a " + a + "\nquorum b": `quorum "b" not defined`,
		"witness a " + a + "\ngroup g 2 a\nquorum g":                    "threshold 2",
		"witness a " + a + "\ngroup g 2 a a\nquorum g":                  "more than once",
		"witness a " + a + "\nwitness b " + a + "\nquorum a":            "duplicate witness",
		"witness a " + strings.Replace(a, "a.", "b.", 1) + "\nquorum a": "copy it again",
		many + "quorum w1":             "the limit is 32",
		strings.Repeat("#\n", 200_000): "256 KB",
	} {
		if _, err := policy.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, and not %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	_, a := newKey("a.example")
	f.Add("witness a " + a + " https://a.example # ours\ngroup g any a\nquorum g\n")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := policy.Read(strings.NewReader(text)); err == nil && len(p.Names()) == 0 {
			t.Error("it passes with no witness")
		}
	})
}
