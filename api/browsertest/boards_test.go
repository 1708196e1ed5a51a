package browsertest_test

import (
	"io/fs"
	"net/http"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/games/deal"
	"github.com/baize/baize/internal/server"
)

func TestGenericPagesNameNoGame(t *testing.T) {
	var names []string
	for _, kind := range catalog.All() {
		about := kind.About()
		// A kind may be a word of English too, so it counts where code would have it: in a string, a path, a selector or a key.
		name := regexp.QuoteMeta(about.Kind)
		names = append(names, "[\"'`/.#=-]"+name+`\b`, `\b`+name+"[/:-]", `\b`+regexp.QuoteMeta(about.Title)+`\b`)
	}
	named := regexp.MustCompile(strings.Join(names, "|"))
	gamesOwn := regexp.MustCompile(`/assets/(draws|raffles?)(\.js$|/)`)
	privateMember := regexp.MustCompile(`\.#\w+|async #\w+`)
	// These files say "deal" as the common noun, for one deal from a sealed deck.
	ofSealedDecks, commonNoun := regexp.MustCompile(`/(replay|replay/hands|tables/deck-watch|tables/sealed)\.js$`), regexp.MustCompile(`\bdeal\b`)
	repository := os.DirFS("../..")
	for _, folder := range []string{"internal/web/pages", "api/assets", "api/templates", "admin/assets", "admin/templates"} {
		err := fs.WalkDir(repository, folder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || path.Ext(name) == ".go" || gamesOwn.MatchString(name) {
				return err
			}
			text, err := fs.ReadFile(repository, name)
			if ofSealedDecks.MatchString(name) {
				text = commonNoun.ReplaceAll(text, nil)
			}
			if found := named.Find(privateMember.ReplaceAll(text, nil)); found != nil {
				t.Errorf("%s names a game: %s", name, found)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// unboarded is the tracker's rules with none of their optional abilities.
type unboarded struct {
	games.Rules[deal.TrackerOptions, deal.TrackerState, deal.TrackerMove, deal.TrackerFact, deal.TrackerView]
}

func (u unboarded) About() games.About {
	about := u.Rules.About()
	about.Kind, about.Title = "unboarded", "Unboarded"
	return about
}

func TestAHouseShowsOnlyWhatItsCatalogHolds(t *testing.T) {
	b := browsertest.Start(t, func(c *server.Config) {
		c.Catalog = games.Catalog{games.KindOf(deal.TrackerRules{}), games.KindOf(unboarded{deal.TrackerRules{}})}
	})
	b.Visit("/")
	b.Until(`document.querySelector('a[href="/play/deal_tracker"] img')?.naturalWidth`)
	b.Find(`a[href="/play/unboarded"] .card.back:last-child`)
	if b.Has(`a[href^="/draws"]`) {
		t.Error("the lobby links to the draws")
	}

	b.Sit(`{"kind":"deal_tracker"}`) // it shares files with a game that is not here
	b.Sit(`{"kind":"unboarded"}`)
	b.Find(".felt dl.facts")

	b.SignIn()
	b.WantText("Play by game")
	if b.Has(`a[href^="/admin/draws"]`) {
		t.Error("the admin links to the draws")
	}

	for _, absent := range []string{
		"/draws", "/admin/draws", "/assets/games/deal/board.js", "/assets/games/unboarded/board.js",
		"/assets/games/deal_tracker/", "/assets/games/deal_tracker/none.js",
	} {
		response, err := http.Get(b.URL + absent)
		b.House.Check(err)
		b.House.Check(response.Body.Close())
		if response.StatusCode != http.StatusNotFound {
			t.Errorf("%s answers %s", absent, response.Status)
		}
	}
}

// namesake is the tracker with options that are named as the lotto's and the raffle's are.
type namesake struct{ unboarded }

type namesakeOptions struct {
	Public bool   `json:"public"`
	Terms  string `json:"terms"`
}

func (namesake) Defaults() namesakeOptions { return namesakeOptions{Public: true, Terms: "friendly"} }

func (n namesake) New(namesakeOptions) (*deal.TrackerState, error) {
	return n.Rules.New(n.Rules.Defaults())
}

func TestStaffReadEachGamesOptionsInItsOwnWords(t *testing.T) {
	d := desk{browsertest.Start(t, func(c *server.Config) {
		c.Catalog = append(c.Catalog, games.KindOf(namesake{unboarded{deal.TrackerRules{}}}))
	}), t}
	outside := d.Sit(`{"kind":"unboarded"}`).ID
	draw := lottoOpen(d.Browser, "2025", time.Hour)
	raffle := d.openRaffle(`{"title":"Spring fair","prizes":["A mug"],"closes_in":"1h"}`)
	d.SignIn()
	for id, text := range map[games.ID]string{outside: "Public yes Terms friendly", draw: "Sales close", raffle: "On the raffle's page"} {
		d.Visit("/admin/games/" + string(id))
		d.wantIn(".particulars", text)
	}
}
