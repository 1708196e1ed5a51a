package accounts

import (
	"bytes"
	"os"
	"testing"
	"time"
)

func backupOf(t *testing.T, b *Book) func(func(Record, error) bool) {
	var records []Record
	must(t, b.Each(func(record Record) error {
		records = append(records, record)
		return nil
	}))
	return func(yield func(Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}
}

func TestARestoreErasesOnlyWhatWasErasedAfterItsBackup(t *testing.T) {
	t.Parallel()
	b, ctx := openFolder(t, t.TempDir()).active(), t.Context()
	for _, name := range []string{"Ash", "Birch"} {
		must(t, b.SetName(ctx, "p_before", name))
	}
	must(t, b.SetName(ctx, "p_after", "Secret"))
	must(t, b.PutList(ctx, "kept", "Maple"))
	must(t, b.PutList(ctx, "erased", "Secret"))
	backup := backupOf(t, b)
	// The clock has gone back, and a crash has left half a line in the file.
	b.now = func() time.Time { return time.UnixMilli(0) }
	text, err := os.ReadFile(b.endings.path)
	must(t, err)
	must(t, os.WriteFile(b.endings.path, append(text, `{"key":"ended.na`...), 0o600))
	must(t, b.SetName(ctx, "p_after", "Elm"))
	must(t, b.EraseList(ctx, "erased"))

	// The second restore is the first run again, by when the file is out of reach.
	restored := openFolder(t, t.TempDir()).active()
	for _, files := range [][]string{{b.endings.path}, nil} {
		must(t, restored.Load(ctx, backup, files...))
		if restored.Name("p_before") != "Birch" || restored.IsNamed("p_after") || restored.List("kept") != "Maple" || len(restored.Lists()) != 1 {
			t.Errorf("the restored accounts are %v", restored.values)
		}
	}
}

func TestTheFileOfEndingsStaysSmall(t *testing.T) {
	t.Parallel()
	b, ctx := openFolder(t, t.TempDir()).active(), t.Context()
	must(t, b.SetName(ctx, "p_a", "Ash"))
	if _, err := os.Stat(b.endings.path); err == nil {
		t.Error("the file was made though nothing has ended")
	}
	for i := range spareLines + 100 {
		must(t, b.NoteBan(ctx, "p_a", i%2 == 0))
	}
	text, err := os.ReadFile(b.endings.path)
	must(t, err)
	endings, err := b.readEndingsFiles()
	must(t, err)
	if lines := bytes.Count(text, []byte("\n")); lines > 100 || endings[banEnding+"p_a"].At != b.allEndings()[banEnding+"p_a"].At {
		t.Errorf("the file has %d lines, and says %v", lines, endings)
	}
}
