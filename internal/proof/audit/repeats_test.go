package audit

import (
	"fmt"
	"path/filepath"
	"strconv"
	"testing"
)

func TestRepeatsAreFoundWithNoTemporaryFolder(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	var r repeats
	defer r.close()
	const count = sightingsInMemory + 1000
	for seq := range int64(count) {
		r.note(commitment, strconv.FormatInt(seq, 10), seq)
	}
	r.note(commitment, "7", count)
	var found string
	err := r.each(func(what repeatable, first, again int64) { found += fmt.Sprint(what, first, again) })
	if want := fmt.Sprint(commitment, 7, count); err != nil || found != want || r.file != nil {
		t.Errorf("got %q, %v; want %q", found, err, want)
	}
}
