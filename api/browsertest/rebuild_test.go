package browsertest_test

import (
	"testing"

	"github.com/baize/baize/api/browsertest"
)

func TestAnAdminRebuildsTheViews(t *testing.T) {
	b := browsertest.Start(t)
	b.House.Join()
	b.SignIn()
	b.Click(`[data-key="rebuild"]`)
	b.WantText("built again from 3 events")
}
