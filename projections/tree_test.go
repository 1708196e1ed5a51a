package projections_test

import (
	"errors"
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/projections"
)

func TestAHashThatCouldNotBeReadIsNotRemembered(t *testing.T) {
	t.Parallel()
	hashes := housetest.Start(t).Views.Hashes()
	for range 2 {
		if got, err := hashes.ReadHashes([]int64{tlog.StoredHashIndex(events.NodeLevel, 1000)}); !errors.Is(err, projections.ErrNotFound) {
			t.Errorf("a subtree past the log's end has the hash %v, %v", got, err)
		}
	}
}
