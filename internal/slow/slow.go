// Package slow keeps long trials out of a plain "go test". They run with "-tags slow", as in CI.
package slow

import "testing"

// On reports whether the slow trials are on. With -short they are off.
func On() bool { return on && !testing.Short() }

// Only skips a test unless the slow trials are on, saying what takes the time.
func Only(t testing.TB, why string) {
	t.Helper()
	if !On() {
		t.Skipf("%s; run it with -tags slow", why)
	}
}

// Size gives a trial's full size when the slow trials are on, and otherwise its quick one.
func Size(quick, full int) int {
	if On() {
		return full
	}
	return quick
}
