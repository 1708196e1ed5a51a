package accounts

import (
	"strings"
	"testing"
)

func TestNoNameFoldsToMoreThanOneInKorean(t *testing.T) {
	korean, ligatures := Fold(strings.Repeat("한", MaxName-1)+"글"), Fold(strings.Repeat("\ufdfa", MaxName))
	if !strings.HasSuffix(korean, Fold("글")) || !strings.HasPrefix(ligatures, Fold("\ufdfa")) || len(ligatures) > len(korean) {
		t.Errorf("they fold to %q and %q", korean, ligatures)
	}
}
