package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/baize/baize/internal/slow"
)

// As under Compose, both servers start while the cluster has no leader and no stream.
func TestTwoServersThatStartTogetherOnANewClusterKeepTheirParts(t *testing.T) {
	slow.Only(t, "it waits for elections")
	t.Parallel()
	flags := []string{"--nats", startCluster(t).urls, "--keys", t.TempDir(), "--beacon", "off"}
	standby := launch(t, exec.Command(os.Args[0], serveArgs(t.TempDir(), append(flags, "--standby")...)...))
	first := startServer(t, t.TempDir(), flags...)
	standby.awaitGreeting(t)
	first.awaitReadyz(t, 200)
	standby.site.Get("/readyz").Want(503)
}
