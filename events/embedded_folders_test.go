package events

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

func TestNothingIsWrittenIntoTheFolderOfADeletedStream(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"CUT_OFF", ".DELETED"} {
		folder := filepath.Join(streamsFolder(dir), name)
		if err := os.MkdirAll(folder, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, server.JetStreamMetaFile), []byte("{}"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := finishStreamFolders(dir); err != nil {
		t.Fatal(err)
	}
	sums, _ := filepath.Glob(filepath.Join(streamsFolder(dir), "*", server.JetStreamMetaFileSum))
	if len(sums) != 1 || filepath.Base(filepath.Dir(sums[0])) != "CUT_OFF" {
		t.Errorf("checksums were written to %q, want one in CUT_OFF", sums)
	}
}
