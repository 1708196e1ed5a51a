package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	ht "github.com/baize/baize/internal/server/housetest"
)

// BenchmarkLargestFiles runs the real commands on the files that cost them most, and reports the peak
// resident memory and the time of each. Run it with -benchtime 1x. With BENCH_PROGRAM set it measures
// that build's commands, whatever they answer. A restore flushes each name, so the million of them take
// a quarter of an hour unless TMPDIR is in memory.
func BenchmarkLargestFiles(b *testing.B) {
	house := newSmallHouse(b)
	repeated := func(text string) func() []byte { return func() []byte { return []byte(filled(text, 100<<20)) } }
	const audit, restore, against = "lotto audit FILE", "restore FILE --data NEW", "verify LOG --against FILE"
	for _, c := range []struct {
		name    string
		file    func() []byte
		command string
		// want is part of what the command must print.
		want string
	}{
		{"xlsx/shared-string", sharedStringWorkbook, audit, "1 MB for a row"},
		{"xlsx/rich-cell", richCellWorkbook, audit, "1 MB for a row"},
		{"xlsx/long-row", longRowWorkbook, audit, "1 MB for a row"},
		{"xlsx/attributes", attributesWorkbook, audit, "1 MB for a row"},
		{"xlsx/styles", stylesWorkbook, audit, "1 draw"},
		{"xlsx/many-strings", manyStringsWorkbook, audit, "1 draw"},
		{"xlsx/many-sheets", manySheetsWorkbook, audit, "two sheets are one part"},
		{"xlsx/sparse", sparseWorkbook, audit, "1 draw"},
		{"xlsx/most-draws", mostDrawsWorkbook, audit + " --json", `"findings"`},
		{"csv/most-draws", mostDrawsCSV, audit + " --json", `"findings"`},
		{"csv/most-balls", mostBallsCSV, audit + " --json --pool 30/70+30/70", `"draws":250000`},
		{"csv/most-findings", mostBallsCSV, audit + " --json --pool 30/31+30/31", `"out_of_range"`},
		{"csv/tiny-rows", tinyRowsCSV, audit, "1,500,000 rows"},
		{"csv/wide-rows", wideRowsCSV, audit, "1 draw"},
		{"csv/tiny-cells", tinyCellsCSV, audit, "1 draw"},
		{"csv/ligatures", ligaturesCSV, audit, "1 draw"},
		{"csv/windows-1252", wideTextCSV, audit, "50 MB as UTF-8"},
		{"csv/utf-16", utf16CSV, audit, "1 draw"},
		{"aligned/most-draws", mostDrawsAligned, audit + " --json --lottery megamillions", `"findings"`},
		{"aligned/wide-rows", wideRowsAligned, audit, "1 draw"},
		{"json/many-keys", manyKeysJSON, audit, "500,000 values"},
		{"json/deep", deepJSON, audit, "1 draw"},
		{"json/tiny-values", tinyValuesJSON, audit, "500,000 values"},
		{"json/most-draws", mostDrawsJSON, audit + " --json", `"findings"`},
		{"backup/names-bomb", func() []byte { return house.backup("names.jsonl", filled("{}\n", 450<<20)) }, restore, "100 times the size"},
		{"backup/log-bomb", func() []byte { return house.backup("log.jsonl", house.log+filled("x\n", 15<<20)) }, restore, "goes on after its checkpoint"},
		{"backup/million-names", func() []byte { return house.backup("names.jsonl", nameLines(1_000_000)) }, restore, "Restored"},
		{"verify/tiny-lines", func() []byte { return []byte(`{"seq":` + filled("x\n", 100<<20)) }, "verify FILE", "FAILED"},
		{"verify/key", repeated("a"), "verify LOG --key FILE", "4 KB"},
		{"verify/long-entry", func() []byte { return []byte(`{"moves":[` + filled("0,", 100<<20) + "0]}") }, against, "limit of 8 MB"},
		{"verify/watch-file", func() []byte { return []byte(house.watchFile(500_000)) }, against, "extends the 500000 checkpoints"},
		{"watch/watch-file", func() []byte { return []byte(house.watchFile(500_000)) }, "watch --once --out FILE --server " + house.server.url, ""},
		{"watch/blank-lines", repeated("\n"), "watch --once --out FILE --server " + house.server.url, "line 1 is damaged"},
		{"solve/most-deals", func() []byte { return []byte(strings.Repeat(dealLine(filled("7", 41), 3, stuckDeck), 1_000_000)) }, "solve FILE", "unwinnable"},
	} {
		b.Run(c.name, func(b *testing.B) {
			path, log := filepath.Join(b.TempDir(), "file"), writeFile(b, "log", house.log)
			content := c.file()
			size := len(content)
			must(b, os.WriteFile(path, content, 0o600))
			forgetPeak()
			for b.Loop() {
				args := strings.Fields(c.command)
				for i, arg := range args {
					args[i] = cmp.Or(map[string]string{"FILE": path, "LOG": log, "NEW": b.TempDir()}[arg], arg)
				}
				measureCommand(b, args, c.want)
			}
			b.ReportMetric(float64(size)/1e6, "file-MB")
		})
	}
	used, scratch := "", b.TempDir()
	for name, file := range map[string]func() []byte{
		"shared-string": sharedStringWorkbook, "many-strings": manyStringsWorkbook, "most-draws": mostDrawsCSV, "utf-16": utf16CSV, "wide-rows": wideRowsCSV, "many-keys": manyKeysJSON,
	} {
		b.Run("four-uploads/"+name, func(b *testing.B) {
			if used == "" {
				used = scratch
				fillHouse(b, used, 150)
			}
			for b.Loop() {
				measureUploads(b, used, file)
			}
		})
	}
}

// forgetPeak shrinks this process, since Linux starts a child's peak at that of its parent.
func forgetPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // elsewhere there is nothing to forget
}

func reportPeak(b *testing.B, state *os.ProcessState) {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	b.ReportMetric(peak/1e6, "peak-MB")
	b.ReportMetric((state.UserTime() + state.SystemTime()).Seconds(), "cpu-s")
}

func measureCommand(b *testing.B, args []string, want string) {
	out, err := os.Create(filepath.Join(b.TempDir(), "out"))
	must(b, err)
	defer out.Close()
	other := os.Getenv("BENCH_PROGRAM")
	command := exec.Command(cmp.Or(other, os.Args[0]), args...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), asBaize+"=1"), out, out
	must(b, command.Start())
	failure := command.Wait()
	reportPeak(b, command.ProcessState)
	said, err := os.ReadFile(out.Name())
	must(b, err)
	if other != "" {
		b.Logf("%.150q", said)
	} else if !bytes.Contains(said, []byte(want)) || want == "" && failure != nil {
		b.Errorf("%v, and %q is not in: %.500s", failure, want, said)
	}
}

// measureUploads sends a server on a used data folder one file four times at once.
func measureUploads(b *testing.B, data string, file func() []byte) {
	forgetPeak()
	server := startServer(b, data)
	token, _ := baize(b, exitFine, "token", "--role", "admin", "--name", "bench", "--data", data)
	boss := ht.Caller{T: b, URL: server.api.URL, Token: strings.TrimSpace(token), Timeout: 5 * time.Minute}
	boss.Get("/admin/log").Want(http.StatusOK) // which fills its caches
	b.ReportMetric(gauge(server, "process_resident_memory_bytes")/1e6, "before-MB")
	body := string(file())
	var uploads sync.WaitGroup
	for range 4 {
		uploads.Go(func() {
			if reply, err := boss.Try(http.MethodPost, "/admin/imports", body); err != nil || reply.Status >= http.StatusInternalServerError {
				b.Errorf("%v: %d %.300s", err, reply.Status, reply.Body)
			}
		})
	}
	uploads.Wait()
	must(b, server.signal(syscall.SIGTERM))
	reportPeak(b, server.ProcessState)
}

// smallHouse is a running house with one player, and the files that it has given.
type smallHouse struct {
	server *process
	// entries are those of its backup, by name.
	entries       map[string]string
	log, sighting string
}

func newSmallHouse(t testing.TB) smallHouse {
	data, dir := t.TempDir(), t.TempDir()
	h := smallHouse{server: startServer(t, data), entries: map[string]string{}}
	h.server.api.Join()
	h.sighting, _ = baize(t, exitFine, "watch", "--once", "--json", "--out", filepath.Join(dir, "seen"), "--server", h.server.url)
	baize(t, exitFine, "backup", filepath.Join(dir, "backup"), "--server", h.server.url, "--data", data)
	archive, err := zip.OpenReader(filepath.Join(dir, "backup"))
	must(t, err)
	defer archive.Close()
	for _, entry := range archive.File {
		text, err := fs.ReadFile(archive, entry.Name)
		must(t, err)
		h.entries[entry.Name] = string(text)
	}
	h.log = h.entries["log.jsonl"]
	return h
}

// backup gives the house's backup with another content in one entry.
func (h smallHouse) backup(name, content string) []byte {
	entries := []string{name, content}
	for other, text := range h.entries {
		if other != name {
			entries = append(entries, other, text)
		}
	}
	return zipOf(entries...)
}

// watchFile names the key on its first line only, as a watcher does.
func (h smallHouse) watchFile(lines int) string {
	later, _, _ := strings.Cut(h.sighting, `,"key"`)
	return h.sighting + strings.Repeat(later+"}\n", lines-1)
}

func nameLines(count int) string {
	random := rand.New(rand.NewPCG(1, 2))
	return numbered(count, func(i int) string {
		return fmt.Sprintf(`{"key":"p%016x","value":"Night Owl %d"}`+"\n", random.Uint64(), i)
	})
}
