package main

import (
	"syscall"
	"testing"

	"github.com/baize/baize/internal/slow"
)

func TestAStandbyThatStartsFirstLeavesTheLeaseToTheOther(t *testing.T) {
	slow.Only(t, "it waits for a lease to run out")
	t.Parallel()
	// The head start is six leases, so no part of this test can have waited for it.
	flags := []string{"--nats", startNATS(t, nil).ClientURL(), "--keys", t.TempDir(), "--lease", "10s", "--beacon", "off"}
	standby := startServer(t, t.TempDir(), append(flags, "--standby")...)
	first := startServer(t, t.TempDir(), flags...)
	first.site.Get("/readyz").Want(200)
	standby.site.Get("/readyz").Want(503)
	must(t, first.signal(syscall.SIGTERM))
	standby.awaitReadyz(t, 200)
}
