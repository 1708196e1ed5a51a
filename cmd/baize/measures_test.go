package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

func printRatios(b *testing.B, small, large []measure) {
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for i, m := range small {
		fmt.Fprintf(out, "%s\t%.4g\t%.4g\t%.2f×\n", m.name, m.value, large[i].value, large[i].value/m.value)
	}
	must(b, out.Flush())
}

type measure struct {
	name  string
	value float64
}

func medianMS(count int, do func(i int)) float64 {
	times := make([]time.Duration, count)
	for i := range times {
		began := time.Now()
		do(i)
		times[i] = time.Since(began)
	}
	return median(times)
}

// median is in milliseconds.
func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

func gauge(server *process, name string) float64 {
	value, _ := strconv.ParseFloat(regexp.MustCompile(`(?m)^` + name + ` (\S+)`).FindStringSubmatch(server.site.Get("/metrics").Body)[1], 64)
	return value
}

// BenchmarkFiveThousandStreams times a move on its way to 5,000 open streams.
func BenchmarkFiveThousandStreams(b *testing.B) {
	server := startServer(b, b.TempDir())
	player := server.api.Join()
	game := "/games/" + ht.As[struct{ ID string }](player.Post("/games", `{"kind":"deal_tracker"}`)).ID
	streams := make([]*bufio.Reader, 5000)
	for i := range streams {
		streams[i] = openStream(b, server, game, player.Token)
	}
	await := func(version int) {
		for _, stream := range streams {
			awaitFrame(b, stream, version)
		}
	}
	await(1)
	for version := 2; b.Loop(); version++ {
		player.Post(game+"/moves", `{"type":"toggle","cents":1}`).Want(200)
		await(version)
	}
	b.ReportMetric(gauge(server, "process_resident_memory_bytes")/1e6, "server-MB")
}

func openStream(b *testing.B, server *process, game, token string) *bufio.Reader {
	conn, err := net.Dial("tcp", strings.TrimPrefix(server.url, "http://"))
	must(b, err)
	b.Cleanup(func() { conn.Close() })
	_, err = io.WriteString(conn, "GET "+web.Prefix+game+"/events HTTP/1.0\r\nAuthorization: Bearer "+token+"\r\n\r\n")
	must(b, err)
	return bufio.NewReader(conn)
}

func awaitFrame(b testing.TB, stream *bufio.Reader, version int) {
	for line := ""; line != fmt.Sprintf("id: %d\n", version); {
		var err error
		line, err = stream.ReadString('\n')
		must(b, err)
	}
}
