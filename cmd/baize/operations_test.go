package main

import (
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/baize/baize/internal/slow"
)

func TestTheOperationsPageAsWritten(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	var script string
	for _, heading := range []string{"Keys and tokens", "Backup and restore", "Upgrades and rebuilds"} {
		script += shellBlocks(t, "docs/operations.md", heading)
	}
	wantText(t, runAsWritten(t, startServer(t, data), data, script), "no longer work", "passes the audit", "Restored 1 events", "built again")
}

func TestASlowClientIsLetGo(t *testing.T) {
	slow.Only(t, "it waits for the server's patience to run out")
	t.Parallel()
	server := startServer(t, t.TempDir())
	conn, err := net.Dial("tcp", strings.TrimPrefix(server.url, "http://"))
	must(t, err)
	defer conn.Close()
	fmt.Fprint(conn, "POST /api/v1/players HTTP/1.1\r\nHost: baize\r\nContent-Length: 20\r\n\r\n{")
	server.api.Join()
	answer, _ := io.ReadAll(conn)
	wantText(t, string(answer), "408", `"code":"too_slow"`)
}
