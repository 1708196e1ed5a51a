package main

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// visit is a GET, with what the house that made a fixture answered just before it stopped.
type visit struct {
	At     time.Time       `json:"at"`
	Path   string          `json:"path"`
	Token  string          `json:"token,omitzero"`
	Cookie string          `json:"cookie,omitzero"`
	Status int             `json:"status"`
	Answer json.RawMessage `json:"answer"`
}

// storedHouse is a data folder as its server left it, served again with the clock at that moment.
type storedHouse struct {
	*ht.House
	t      *testing.T
	url    string
	visits []visit
}

func openStored(t *testing.T, dir, sha string) storedHouse {
	visits := readFrozen(t, dir+"visits.jsonl")
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(readFrozen(t, dir+"data.zip")+readFrozen(t, dir+"backup.zip")+visits))); sum != sha {
		t.Errorf("the files have changed, to %s; put them back, and mend the program", sum)
	}
	s, data := storedHouse{t: t}, t.TempDir()
	for line := range strings.Lines(visits) {
		var v visit
		must(t, json.Unmarshal([]byte(line), &v))
		s.visits = append(s.visits, v)
	}
	folder, err := zip.OpenReader(frozen + dir + "data.zip")
	must(t, err)
	defer folder.Close()
	must(t, os.CopyFS(data, folder))
	must(t, filepath.WalkDir(filepath.Join(data, "keys"), func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, 0o700) }))

	s.House = ht.Start(t, ht.StartingAt(s.visits[len(s.visits)-1].At), func(c *server.Config) { c.DataDir, c.Idle = data, 24*time.Hour })
	site := web.New(s.Services(), web.Policy{})
	api.Mount(site, s.Features)
	admin.Mount(site, s.Features)
	listening := httptest.NewServer(site)
	t.Cleanup(listening.Close)
	s.url = listening.URL
	return s
}

func (s storedHouse) send(v visit, method, path, body string) ht.Reply {
	return ht.Caller{T: s.t, URL: s.url + web.Prefix, Token: v.Token}.Do(method, path, body, "Cookie", v.Cookie)
}

// lost lists what an answer had and no longer has. It may have gained fields.
func lost(path string, was, is any) (paths []string) {
	switch was := was.(type) {
	case map[string]any:
		is, _ := is.(map[string]any)
		for name, value := range was {
			paths = append(paths, lost(path+"."+name, value, is[name])...)
		}
	case []any:
		is, _ := is.([]any)
		if len(is) != len(was) {
			return []string{fmt.Sprintf("%s had %d items, and has %d", path, len(was), len(is))}
		}
		for i := range was {
			paths = append(paths, lost(fmt.Sprintf("%s[%d]", path, i), was[i], is[i])...)
		}
	default:
		if !reflect.DeepEqual(was, is) {
			return []string{fmt.Sprintf("%s was %v, and is %v", path, was, is)}
		}
	}
	return paths
}

// changedAnswers makes every visit again. A refusal must keep its status, and may be worded anew.
func (s storedHouse) changedAnswers() (changes []string) {
	for _, v := range s.visits {
		reply := s.send(v, "GET", v.Path, "").Want(v.Status)
		var was, is any
		must(s.t, json.Unmarshal(v.Answer, &was))
		must(s.t, json.Unmarshal([]byte(reply.Body), &is))
		if v.Path == "/me" && v.Status == 200 {
			delete(was.(map[string]any), "commitment") // each start of the house replaces it
		}
		if game, _ := was.(map[string]any); game["receipt"] != nil {
			delete(game["receipt"].(map[string]any), "checkpoint") // views that are built again may give a later one
		}
		if v.Status == 200 {
			changes = append(changes, lost(v.Path, was, is)...)
		}
	}
	return slices.Sorted(slices.Values(changes))
}

// playOn moves in every game that was live, lets the draws close, and gives the kinds that were played.
func (s storedHouse) playOn() (kinds, answers string) {
	var live []visit
	for _, v := range s.visits {
		var game replay.Game
		if !regexp.MustCompile(`^/games/\w+$`).MatchString(v.Path) || json.Unmarshal(v.Answer, &game) != nil || v.Status != 200 {
			continue
		}
		if answers += string(v.Answer) + "\n"; len(game.Moves) > 0 {
			s.send(v, "POST", v.Path+"/moves", string(game.Moves[0])).Want(200)
			kinds, live = kinds+" "+game.Kind, append(live, v)
		}
	}
	for range 4 { // a turn's clock, the idle limit, a seal and a draw
		s.Wait(25 * time.Hour)
	}
	for _, v := range live {
		ht.Await(s.t, v.Path+" ends", func() bool {
			game := ht.As[replay.Game](s.send(v, "GET", v.Path, ""))
			if strings.Contains(string(game.View), `"deadline"`) { // a table is not idle until all its turns have run out
				s.Wait(time.Minute)
				s.Advance(25 * time.Hour)
			}
			return game.Over
		})
		wantText(s.t, s.send(v, "GET", v.Path+"/audit", "").Body, `{"ok":true`)
	}
	return kinds + " ", answers
}

// wantWhole holds a stored house to the promise that it opens, plays on and verifies.
func (s storedHouse) wantWhole(dir string, kinds ...string) {
	s.WantViewsEqualARebuild()
	played, answers := s.playOn()
	for _, kind := range kinds {
		wantText(s.t, played, " "+kind+" ")
	}
	export := string(s.Export())
	baize(s.t, exitFine, "verify", writeFile(s.t, "log", export), "--against", writeFile(s.t, "answers", answers))

	restored := s.t.TempDir()
	baize(s.t, exitFine, "restore", frozen+dir+"backup.zip", "--data", restored)
	s.url = startServer(s.t, restored).url
	for _, v := range s.visits {
		if v.Path == "/me" {
			s.send(v, "GET", v.Path, "").Want(v.Status)
		}
	}
}

func TestAHouseOfTheFirstReleaseOpensPlaysOnAndVerifies(t *testing.T) {
	t.Parallel()
	const dir = "../first-release/"
	s := openStored(t, dir, "75c240cb4a70f93caa0f016adfb674911a4f691d4411f68fb8a449ae1c36a7e6")
	// The release left a public draw's tickets out of their buyer's statistics.
	corrected := []string{"/me/stats.items[4].net was -600, and is -900", "/me/stats.items[4].played was 1, and is 2", "/me/stats.items[4].wagered was 600, and is 900"}
	if changes := s.changedAnswers(); !slices.Equal(changes, corrected) {
		t.Errorf("these answers have changed: %q", changes)
	}
	s.wantWhole(dir, "blackjack", "klondike", "deal", "deal_tracker", "lotto")
}

func TestAHouseWithEveryRecordOpensPlaysOnAndVerifies(t *testing.T) {
	t.Parallel()
	const dir = "../every-record/"
	s := openStored(t, dir, "f2387c7b7676218ae3f0f039dfe432959737e31c90adfa020b18ff2375d5b46f")
	// The release ranked a game with chips by the best single game, which is now the second view.
	byNet := []string{"/leaderboards/blackjack.items[0].score was -1000, and is -4000"}
	if changes := s.changedAnswers(); !slices.Equal(changes, byNet) {
		t.Errorf("these answers have changed: %q", changes)
	}
	wantText(t, ht.Caller{T: t, URL: s.url}.Get("/api/v1/leaderboards/blackjack?by=best").Body, `"score":-1000,`)
	s.wantWhole(dir, "blackjack", "blackjack_table", "klondike", "deal", "deal_tracker", "lotto", "raffle")
}

func TestAHouseWithEpochsAndEncryptedAccountsOpensPlaysOnAndVerifies(t *testing.T) {
	t.Parallel()
	const dir = "../epochs/"
	s := openStored(t, dir, "bc7d60fcec2df7f41bc87416badfa520d7add00ddb1cfe513d684de09a717569")
	if changes := s.changedAnswers(); changes != nil {
		t.Errorf("these answers have changed: %q", changes)
	}
	s.wantWhole(dir, "blackjack", "klondike", "deal", "raffle")
}

func TestAClubsHouseOpensPlaysOnAndVerifies(t *testing.T) {
	t.Parallel()
	const dir = "../club/"
	s := openStored(t, dir, "dc55b203edcd1d55dd2cdd0a230b4876f12a956761065d31c4d3abf359e64a8c")
	// A game that has been added since is on.
	withHoldem := []string{"/admin/settings.games had 7 items, and has 8", "/house.games had 7 items, and has 8"}
	if changes := s.changedAnswers(); !slices.Equal(changes, withHoldem) {
		t.Errorf("these answers have changed: %q", changes)
	}
	s.wantWhole(dir, "klondike", "raffle")
}

// A new type of event or of account record fails here, until a further fixture has it.
func TestSomeFixtureHasEachTypeOfEventAndRecord(t *testing.T) {
	var export, names string
	for _, dir := range []string{"../every-record/", "../epochs/", "../club/", "../holdem/"} {
		backup, err := zip.OpenReader(frozen + dir + "backup.zip")
		must(t, err)
		log, logErr := fs.ReadFile(backup, "log.jsonl")
		records, recordsErr := fs.ReadFile(backup, "names.jsonl")
		must(t, errors.Join(logErr, recordsErr, backup.Close()))
		export += string(log)
		names += string(records)
	}
	for _, c := range []struct{ source, declared, stored, in string }{
		{"events/event/event.go", `Type = "(\w+)"`, `Z","type":"%s"`, export},
		{"events/event/grants.go", `Type = "(\w+)"`, `Z","type":"%s"`, export},
		{"internal/accounts/book.go", `Key += "(\S+)"`, `"%s`, names},
		{"internal/accounts/acts.go", `ActType = "(\w+)"`, `\"%s\"`, names},
	} {
		source, err := os.ReadFile("../../" + c.source)
		must(t, err)
		declared := regexp.MustCompile(c.declared).FindAllSubmatch(source, -1)
		for _, name := range declared {
			if !strings.Contains(c.in, fmt.Sprintf(c.stored, name[1])) {
				t.Errorf("no fixture has %s", name[1])
			}
		}
		if len(declared) < 2 {
			t.Errorf("%s declares only %q", c.source, declared)
		}
	}
}
