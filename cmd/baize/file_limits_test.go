package main

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize/baize/internal/slow"
)

func TestCommandsNameTheLimitsOfTheirFiles(t *testing.T) {
	slow.Only(t, "it makes files as large as the limits")
	t.Parallel()
	house := newSmallHouse(t)
	file := func(text string) string { return writeFile(t, "file", text) }
	log, target := file(house.log), filepath.Join(t.TempDir(), "new")
	restore := func(archive []byte) []string { return []string{"restore", file(string(archive)), "--data", target} }
	var crowd []string
	for i := range 300 {
		crowd = append(crowd, fmt.Sprint(i, filled("a", 4000)), "")
	}
	half := file("Date,Numbers,Mega Ball\n" + strings.Repeat(oneDraw, 125_001))
	for want, args := range map[string][]string{
		"100 times the size of the file":               restore(house.backup("names.jsonl", filled("\n", 17<<20))),
		"names.jsonl has a line over the limit of 768": restore(house.backup("names.jsonl", filled(" ", 800_000))),
		"not a key with its value":                     restore(house.backup("names.jsonl", "{}\n")),
		"keys/seed.key is not a key: the limit":        restore(house.backup("keys/seed.key", filled("a", 5000))),
		"list of entries is over the limit of 1 MB":    restore(zipOf(crowd...)),
		"the limit of a key file is 4 KB":              {"verify", log, "--key", file(filled("a", 5000))},
		"entry 2 is over the limit of 8 MB":            {"verify", log, "--against", file(house.sighting + `{"view":"` + filled("a", 9<<20) + `"}`)},
		"line 2 is over the limit of 64 KB":            {"watch", "--once", "--server", house.server.url, "--out", file(house.sighting + filled("a", 70_000))},
		"line 1: the limit of a line is 1 MB":          {"solve", file(filled(" ", 2<<20))},
		"line 42: the limit is a million deals":        {"solve", file(strings.Repeat(dealLine(filled("7", 1_000_000), 3, stuckDeck), 42))},
		"the limit of one audit is 250,000":            {"lotto", "audit", half, half},
	} {
		_, said := baize(t, exitUnable, args...)
		wantText(t, said, want)
	}
	// None of the refusals has left anything in the folder.
	baize(t, exitFine, restore(house.backup("names.jsonl", nameLines(100)))...)
	token, _ := baize(t, exitFine, "token", "--role", "admin", "--name", "boss", "--data", target)
	boss := startServer(t, target).api
	boss.Token = strings.TrimSpace(token)
	if names := boss.Get("/admin/names").Want(200).Body; strings.Count(names, "Night Owl") != 100 {
		t.Errorf("the names are %s", names)
	}
}

func TestAWatchFilesOwnKeyVouchesForNoOtherHouse(t *testing.T) {
	t.Parallel()
	ours, theirs := newSmallHouse(t), newSmallHouse(t)
	log := writeFile(t, "log", ours.log)
	out, _ := baize(t, exitFine, "verify", log, "--against", writeFile(t, "seen", ours.watchFile(3)))
	wantText(t, out, "extends the 3 checkpoints")
	out, _ = baize(t, exitFound, "verify", log, "--against", writeFile(t, "seen", theirs.watchFile(3)))
	wantText(t, out, "is of another house")
}

func TestAnUploadThatHangsUpLetsTheNextOneIn(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data)
	token, _ := baize(t, exitFine, "token", "--role", "admin", "--name", "boss", "--data", data)
	conn, err := net.Dial("tcp", strings.TrimPrefix(server.url, "http://"))
	must(t, err)
	fmt.Fprintf(conn, "POST /api/v1/admin/imports HTTP/1.1\r\nHost: baize\r\nAuthorization: Bearer %s\r\nExpect: 100-continue\r\nContent-Length: 99\r\n\r\n", strings.TrimSpace(token))
	// The server asks for the body once this upload has its turn.
	asked, err := bufio.NewReader(conn).ReadString('\n')
	must(t, errors.Join(err, conn.Close()))
	wantText(t, asked, "100 Continue")
	out, _ := baize(t, exitFine, "lotto", "import", writeFile(t, "draws", "Date,Numbers,Mega Ball\n"+oneDraw), "--server", server.url, "--data", data)
	wantText(t, out, "1 added")
}
