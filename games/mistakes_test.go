package games_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/baize/baize/games"
)

type (
	none struct{}
	move struct {
		Type string `json:"type"`
	}
)

// bare is the least that a game can be.
type bare[Move any] struct{ edit func(*games.About) }

func (b bare[Move]) About() games.About {
	about := games.About{Kind: "bare", Version: 1, Title: "Bare", Moves: []games.MoveType{{Type: games.Leave}}}
	if b.edit != nil {
		b.edit(&about)
	}
	return about
}
func (bare[Move]) Defaults() none                                 { return none{} }
func (bare[Move]) New(none) (*none, error)                        { return &none{}, nil }
func (bare[Move]) Decide(*none, Move, games.Turn) ([]none, error) { return nil, nil }
func (bare[Move]) Evolve(*none, none)                             {}
func (bare[Move]) Moves(*none, games.Seat) []Move                 { return nil }
func (bare[Move]) View(*none, games.PlayerID) none                { return none{} }
func (bare[Move]) Status(*none) games.Status                      { return games.Status{} }

type (
	copiesByValue struct{ bare[move] }
	halfBanked    struct{ bare[move] }
	onPointer     struct{ bare[move] }
	boardInFolder struct{ bare[move] }
	badDefaults   struct{ bare[move] }
	twoTypes      struct {
		move
		Sort string `json:"type,omitzero"`
	}
)

func (copiesByValue) Copy(s none) none                       { return s }
func (halfBanked) AtStake(*none, games.PlayerID) games.Cents { return 0 }
func (*onPointer) Audit(*none) games.Report                  { return games.Report{} }
func (boardInFolder) Board() fs.FS                           { return fstest.MapFS{"board/board.js": {}} }
func (badDefaults) New(none) (*none, error)                  { return nil, games.Invalid("invalid_option", "No.") }

// seated is the least that a game for several can be. The types after it each add or lack one thing.
type (
	unopened struct{ bare[sitMove] }
	seated   struct{ unopened }
	clocked  struct{ seated }
	veiled   struct{ seated }
	lonely   struct{ bare[move] }
	// These have sealed decks, or moves that are judged by a hand.
	sealedInTheOpen struct{ seated }
	sealed          struct{ veiled }
	sealedUnveiled  struct{ sealed }
	judgedInTheOpen struct{ seated }
	halfJudged      struct{ sealed }
	sitMove         struct {
		move
		ClientSeed string `json:"client_seed"`
	}
)

func (unopened) Roster(*none) games.Roster            { return games.Roster{} }
func (seated) Open(*none, games.Turn) ([]none, error) { return nil, nil }
func (clocked) Due(*none) (games.Appointment[sitMove], bool) {
	return games.Appointment[sitMove]{}, false
}
func (veiled) OwnView(*none, games.PlayerID, games.Chance) none { return none{} }
func (lonely) OwnView(*none, games.PlayerID, games.Chance) none { return none{} }
func (lonely) Unveil(*none, games.PlayerID, games.Chance) none  { return none{} }
func (lonely) ToCome(*none, games.Chance) string                { return "" }

func (sealedInTheOpen) Deals(*none) (int, int)                         { return 0, 52 }
func (sealed) Deals(*none) (int, int)                                  { return 0, 52 }
func (sealedUnveiled) Unveil(*none, games.PlayerID, games.Chance) none { return none{} }
func (sealedUnveiled) ToCome(*none, games.Chance) string               { return "" }
func (judgedInTheOpen) OwnMoves(none, []sitMove) []sitMove             { return nil }
func (judgedInTheOpen) JudgeOwn(func() none, sitMove) error            { return nil }
func (halfJudged) OwnMoves(none, []sitMove) []sitMove                  { return nil }

func sealedWith(moves ...games.MoveType) sealed {
	return sealed{veiled{seatedWith(append(moves, sit)...)}}
}

var sit = games.MoveType{Type: games.Sit, Optional: []string{"client_seed"}}

func seatedWith(moves ...games.MoveType) seated {
	return seated{unopened{bare[sitMove]{func(a *games.About) { a.Moves = append(a.Moves, moves...) }}}}
}

func edited(edit func(*games.About)) games.Kind { return games.KindOf(bare[move]{edit}) }

func TestEachMistakeIsToldInOneSentence(t *testing.T) {
	for want, catalog := range map[string]games.Catalog{
		"Copy that is func(games_test.none) games_test.none, and games.Copier needs func(*games_test.none) *games_test.none": {games.KindOf(copiesByValue{})},

		"needs an Open that seats the player":     {games.KindOf(seatedWith(sit).unopened)},
		`does not list the move "sit"`:            {games.KindOf(seatedWith())},
		`with an optional "client_seed"`:          {games.KindOf(seatedWith(games.MoveType{Type: games.Sit}))},
		`does not list the house's move "resume"`: {games.KindOf(clocked{seatedWith(sit, games.MoveType{Type: games.Resume})})},
		"must be Seated":                          {games.KindOf(lonely{})},
		"and Secretive too":                       {games.KindOf(veiled{seatedWith(sit)})},

		"has SealedDecks, is HandJudged or":     {games.KindOf(sealedInTheOpen{seatedWith(sit)})},
		"is HandJudged or has a Secret move":    {games.KindOf(judgedInTheOpen{seatedWith(sit)})},
		"a Secret move, and so must be Private": {games.KindOf(seatedWith(sit, games.MoveType{Type: "bid", Secret: true}))},
		"cannot be Secretive":                   {games.KindOf(sealedUnveiled{sealedWith()})},
		"games.HandJudged: it lacks JudgeOwn":   {games.KindOf(halfJudged{sealedWith()})},
		`makes the move "deal" Secret`:          {games.KindOf(sealedWith(games.MoveType{Type: "deal", House: true, Secret: true}))},

		"only part of games.Banked: it lacks Transfer and Void": {games.KindOf(halfBanked{})},
		"Audit of games.Audited only on a pointer":              {games.KindOf(onPointer{})},
		"no board.js at the root":                               {games.KindOf(boardInFolder{})},
		"refuses its own default options: No.":                  {games.KindOf(badDefaults{})},
		`the JSON name "type" to both Type and Sort`:            {games.KindOf(bare[twoTypes]{})},
		`no field with the JSON name "type"`:                    {games.KindOf(bare[none]{})},
		"needs structs":                                         {games.KindOf(bare[string]{})},
		`"bare" is in the catalog twice at version 1`:           {edited(nil), edited(nil)},
		"a kind of small letters":                               {edited(func(a *games.About) { a.Kind = "My Game" })},
		"versions start at 1":                                   {edited(func(a *games.About) { a.Version = 0 })},
		"has no title":                                          {edited(func(a *games.About) { a.Title = "" })},
		`does not list the move "leave"`:                        {edited(func(a *games.About) { a.Moves = nil })},
		`lists the move "leave" twice`:                          {edited(func(a *games.About) { a.Moves = append(a.Moves, a.Moves[0]) })},
		`the field "cents"`:                                     {edited(func(a *games.About) { a.Moves[0].Optional = []string{"cents"} })},
	} {
		if err := catalog.Check(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestASecondVersionIsNoMistake(t *testing.T) {
	catalog := games.Catalog{games.KindOf(&onPointer{}), edited(func(a *games.About) { a.Version = 2 })}
	if err := catalog.Check(); err != nil {
		t.Error(err)
	}
}

func TestATableNeedsResumeOnlyIfItHasAClock(t *testing.T) {
	for _, kind := range []games.Kind{games.KindOf(seatedWith(sit)), games.KindOf(clocked{seatedWith(sit, games.MoveType{Type: games.Resume, House: true})})} {
		if err := (games.Catalog{kind}).Check(); err != nil {
			t.Error(err)
		}
	}
}

func TestWithSealedDecksEveryMoveOfAPlayerTakesASeed(t *testing.T) {
	kind := games.KindOf(sealedWith(games.MoveType{Type: "bid", Secret: true}, games.MoveType{Type: "deal", House: true}))
	if err := (games.Catalog{kind}).Check(); err != nil {
		t.Error(err)
	}
	for _, move := range kind.About().Moves {
		if slices.Equal(move.Optional, []string{"client_seed"}) == move.House {
			t.Errorf("%s takes %q", move.Type, move.Optional)
		}
	}
}

func TestEveryAbilityIsCheckedAndInTheGuide(t *testing.T) {
	checks, _ := os.ReadFile("catalog_check.go")
	guide, _ := os.ReadFile("../docs/adding-a-game.md")
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.TypeSpec)
			if !ok || !spec.Name.IsExported() || slices.Contains([]string{"Rules", "Kind", "Table", "Chance", "Seating"}, spec.Name.Name) {
				continue
			}
			_, isAbility := spec.Type.(*ast.InterfaceType)
			if isAbility && (!strings.Contains(string(checks), "TypeFor["+spec.Name.Name) || !strings.Contains(string(guide), "| `"+spec.Name.Name+"` |")) {
				t.Errorf("%s is missing from checkAbilities or from the guide's table", spec.Name)
			}
		}
	}
}
