package main

import (
	"bufio"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/baize/baize/cmd"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/catalog"
)

// The test binary stands in for the program, so that these tests go through main.
func TestMain(m *testing.M) {
	// These programs have one other game in place of the example's.
	otherHouses := map[string]games.Kind{"lenient": games.KindOf(lenient{}), "misreading": games.KindOf(misreading{}), "throws": games.KindOf(throws{})}
	if other, ok := otherHouses[os.Getenv("AS_DICE")]; ok {
		cmd.Main(append(catalog.All(), other))
	} else if os.Getenv("AS_DICE") != "" {
		main()
	}
	os.Exit(m.Run())
}

func program(t *testing.T, args ...string) *exec.Cmd { return programOf(t, "example", args...) }

func programOf(t *testing.T, house string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), os.Args[0], args...)
	command.Env = append(os.Environ(), "AS_DICE="+house)
	return command
}

func run(t *testing.T, args ...string) string {
	t.Helper()
	out, err := program(t, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", args, err, out)
	}
	return string(out)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("there is no %q in:\n%.2000s", want, got)
	}
}

// serve starts a server that lasts as long as the test, and gives its URL.
func serve(t *testing.T, data string) string { return serveHouse(t, "example", data) }

func serveHouse(t *testing.T, house, data string) string {
	server := programOf(t, house, "serve", "--addr", "127.0.0.1:0", "--beacon", "off", "--data", data)
	server.Stderr = t.Output()
	out, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the end of the test's context has killed it
	line, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	return regexp.MustCompile(`http://\S+`).FindString(line)
}

// client is a player, or with another token a member of staff, or with none a stranger.
type client struct {
	t         *testing.T
	url       string
	ID, Token string
}

func join(t *testing.T, url string) client {
	player := client{t: t, url: url}
	check(t, json.Unmarshal(player.call("POST", "/api/v1/players", "{}"), &player))
	return player
}

func (c client) send(method, path, body string, header http.Header) *http.Response {
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, strings.NewReader(body))
	check(c.t, err)
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	maps.Copy(request.Header, header)
	response, err := http.DefaultClient.Do(request)
	check(c.t, err)
	return response
}

func (c client) try(method, path, body string, header http.Header) (status int, answer []byte) {
	response := c.send(method, path, body, header)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	check(c.t, err)
	return response.StatusCode, answer
}

// call makes a request that must succeed.
func (c client) call(method, path, body string) []byte {
	c.t.Helper()
	status, answer := c.try(method, path, body, nil)
	if status >= http.StatusBadRequest {
		c.t.Fatalf("%s %s: %d %s", method, path, status, answer)
	}
	return answer
}

func staffOf(t *testing.T, url, data string) client {
	return client{t: t, url: url, Token: strings.TrimSpace(run(t, "token", "--role", "admin", "--name", "tester", "--data", data))}
}

// streamed gives the data of a stream's events, up to the first that has a text.
func (c client) streamed(path, until string) (events []string) {
	response := c.send("GET", path, "", http.Header{"Last-Event-Id": {"0"}})
	defer response.Body.Close()
	for lines := bufio.NewReader(response.Body); ; {
		line, err := lines.ReadString('\n')
		check(c.t, err)
		if data, isData := strings.CutPrefix(line, "data:"); isData {
			events = append(events, data)
			if strings.Contains(data, until) {
				return events
			}
		}
	}
}

// stored gives every file of a data folder: the log, and SQLite's views.
func stored(t *testing.T, data string) (all []byte) {
	check(t, filepath.WalkDir(data, func(path string, _ fs.DirEntry, _ error) error {
		text, _ := os.ReadFile(path) // a folder has none, and nor has a file that the server has just removed
		all = append(all, text...)
		return nil
	}))
	return all
}

func save(t *testing.T, text []byte) string {
	path := filepath.Join(t.TempDir(), "saved.json")
	check(t, os.WriteFile(path, text, 0o600))
	return path
}

func TestAGameIsServedReplayedAndVerified(t *testing.T) {
	data := t.TempDir()
	url := serve(t, data)
	player := join(t, url)
	call := player.call
	wantText(t, string(call("GET", "/openapi.json", "")), `"#/components/schemas/DiceMove"`)
	wantText(t, string(call("GET", "/assets/games/dice/board.js", "")), "export function mount")

	var game struct {
		ID   string
		Over bool
	}
	check(t, json.Unmarshal(call("POST", "/api/v1/games", `{"kind":"dice"}`), &game))
	path := "/api/v1/games/" + game.ID
	for range rollsInAGame {
		check(t, json.Unmarshal(call("POST", path+"/moves", `{"type":"roll","call":"over"}`), &game))
	}
	if !game.Over {
		t.Fatal("the game goes on after its last roll")
	}
	proof := save(t, call("GET", path+"/proof", ""))
	wantText(t, run(t, "verify", proof), "rules of dice")
	wantText(t, run(t, "replay", game.ID, "--server", url, "--data", data), "rolled")
	wantText(t, string(call("GET", "/api/v1/leaderboards/dice", "")), `"score"`)
}

func TestASimulationFindsTheEdgeThatIsClaimed(t *testing.T) {
	var report struct {
		Edge     float64 `json:"house_edge_pct"`
		StdError float64 `json:"std_error_pct"`
	}
	check(t, json.Unmarshal([]byte(run(t, "simulate", "dice", "--rounds", "50000", "--seed", "1", "--json")), &report))
	if claimed := (Dice{}).About().Edges["standard"]; math.Abs(report.Edge-claimed) > 3*report.StdError {
		t.Errorf("the simulation gives %+v, and About %v", report, claimed)
	}
}

func TestAGameOfOnesOwnCanBeAContest(t *testing.T) {
	data := t.TempDir()
	url := serve(t, data)
	organiser := client{t: t, url: url, Token: strings.TrimSpace(run(t, "token", "--role", "organiser", "--name", "club", "--data", data))}
	var contest struct{ ID string }
	check(t, json.Unmarshal(organiser.call("POST", "/api/v1/admin/contests", `{"title":"Dice","kind":"dice","closes_in":"1h"}`), &contest))
	var rolls []string
	for range 2 {
		var game struct {
			ID    string
			Moves []json.RawMessage
			Facts json.RawMessage
		}
		player := join(t, url)
		check(t, json.Unmarshal(player.call("POST", "/api/v1/games", `{"kind":"dice","contest":"`+contest.ID+`"}`), &game))
		check(t, json.Unmarshal(player.call("POST", "/api/v1/games/"+game.ID+"/moves", string(game.Moves[0])), &game))
		player.call("POST", "/api/v1/games/"+game.ID+"/moves", `{"type":"leave"}`)
		rolls = append(rolls, string(game.Facts))
	}
	if standings := string(organiser.call("GET", "/api/v1/contests/"+contest.ID+"/standings", "")); rolls[0] != rolls[1] || strings.Count(standings, `"rank":1,`) != 2 {
		t.Errorf("the rolls %s give %s", rolls, standings)
	}
}
