package games_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheGuideQuotesTheExample(t *testing.T) {
	var source strings.Builder
	paths, _ := filepath.Glob("../examples/dice/*.go")
	inFolders, _ := filepath.Glob("../examples/dice/*/*.go")
	for _, path := range append(paths, inFolders...) {
		text, _ := os.ReadFile(path)
		source.Write(text)
	}
	guide, err := os.ReadFile("../docs/adding-a-game.md")
	excerpts := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(string(guide), -1)
	if len(excerpts) == 0 {
		t.Errorf("the guide has no code: %v", err)
	}
	for _, excerpt := range excerpts {
		if !strings.Contains(source.String(), excerpt[1]) {
			t.Errorf("the example does not have:\n%s", excerpt[1])
		}
	}
}
