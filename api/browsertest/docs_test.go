package browsertest_test

import (
	"testing"

	"github.com/baize/baize/api/browsertest"
)

func TestTheAPIViewerLoadsUnderItsPolicy(t *testing.T) {
	b := browsertest.Start(t)
	b.Visit("/docs")
	b.WantText("Make a move")
}
