package browsertest_test

import (
	"testing"
	"time"

	"github.com/baize/baize/api/browsertest"
)

func TestAnAdminIsToldOfALeapAndConfirmsIt(t *testing.T) {
	admin := desk{browsertest.Start(t), t}
	admin.SignIn()
	admin.House.Leap(3 * time.Hour)
	admin.Visit("/admin/players")
	admin.wantIn("#clock", "has leapt forward", "cannot be undone")
	admin.Look("admin-clock-leap")
	admin.DoubleClick(`[data-key="confirm-clock"]`)
	admin.wantIn("#outcomes", "is confirmed")
	admin.Visit("/admin/acts")
	admin.WantText("Confirmed the server’s clock")
	if admin.Has("#clock") {
		t.Error("the notice is still there")
	}
}
