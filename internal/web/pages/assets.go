package pages

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/labstack/echo/v4"
	"github.com/vearutop/statigz"

	"github.com/baize/baize/games"
)

// sharedFolder holds what the players' pages, the admin's and the boards all import.
const sharedFolder = "assets"

// Assets are the scripts, styles and pictures under /assets/. They are bundled and compressed once.
// Pages name each file with the version of them all, so a browser keeps it for good and still sees an upgrade at once.
type Assets struct {
	// PublicURL is the origin for links that people pass on, if the operator has named one.
	PublicURL string
	// Kinds gives the items of GET /catalog as JSON. They go into the bundles, which saves every page a round trip.
	Kinds   func() ([]byte, error)
	catalog games.Catalog
	// sides are the folders of the players' pages and of the admin's, by their paths in the site.
	sides map[string]fs.FS
	// gather is all that a page needs. So a browser that has the assets already does not wait for build, which takes far longer.
	gather func() (*gatheredAssets, error)
	build  func() (*builtAssets, error)
}

type gatheredAssets struct {
	sources
	// bundles has the modules of each side.
	bundles map[string][]string
	version string
	// boardFiles lists the files that a page may ask a board for, as "KIND/board.js KIND/picture.svg", so that it asks for no other.
	boardFiles string
}

type builtAssets struct {
	files   fstest.MapFS
	version string
	server  http.Handler
}

// Mount serves the shared assets, the catalog's boards and the folders that are added later.
func Mount(e *echo.Echo, catalog games.Catalog, publicURL string) *Assets {
	a := &Assets{PublicURL: publicURL, catalog: catalog, sides: map[string]fs.FS{}}
	a.Kinds = func() ([]byte, error) { return []byte("[]"), nil }
	a.gather, a.build = sync.OnceValues(a.gatherAll), sync.OnceValues(a.buildAll)
	e.Match(Methods, "/assets/*", a.serve)
	e.FileFS("/favicon.ico", "assets/icon.svg", files)
	return a
}

// Add serves the "assets" folder of files at /assets/NAME/, with its scripts in one bundle. Call it before the site serves.
func (a *Assets) Add(name string, files fs.FS) {
	a.sides[sharedFolder+"/"+name], _ = fs.Sub(files, "assets") // fails only for a malformed name
}

func (a *Assets) serve(c echo.Context) error {
	built, err := a.build()
	if err != nil {
		return err
	}
	if built.files[strings.TrimPrefix(c.Request().URL.Path, "/")] == nil {
		return echo.ErrNotFound
	}
	caching := "no-cache"
	if c.QueryParam("v") == built.version {
		caching = "public, max-age=31536000, immutable"
	}
	c.Response().Header().Set(echo.HeaderCacheControl, caching)
	built.server.ServeHTTP(c.Response(), c.Request())
	return nil
}

// Prepare bundles the assets now, so that no visitor waits for that. A failure is reported to whoever asks for one.
func (a *Assets) Prepare() { _, _ = a.build() }

func (a *Assets) gatherAll() (*gatheredAssets, error) {
	kinds, err := a.Kinds()
	if err != nil {
		return nil, err
	}
	from := sources{files: fstest.MapFS{}, kinds: kinds}
	shared, _ := fs.Sub(files, "assets") // fails only for a malformed name
	modules, err := from.addOwn(sharedFolder, shared)
	if err != nil {
		return nil, err
	}
	from.shared = modules
	boards, err := from.addBoards(a.catalog)
	if err != nil {
		return nil, err
	}
	bundles := map[string][]string{}
	for folder, side := range a.sides {
		if bundles[folder], err = from.addOwn(folder, side); err != nil {
			return nil, err
		}
	}
	return &gatheredAssets{sources: from, bundles: bundles, version: from.version(), boardFiles: boards}, nil
}

func (a *Assets) buildAll() (*builtAssets, error) {
	gathered, err := a.gather()
	if err != nil {
		return nil, err
	}
	from := gathered.sources
	from.files = maps.Clone(from.files)
	served, err := from.bundle(gathered.bundles)
	if err != nil {
		return nil, fmt.Errorf("bundling the pages: %w", err)
	}
	return &builtAssets{files: served, version: gathered.version, server: statigz.FileServer(served, statigz.EncodeOnInit)}, nil
}

// version is a hash of all that decides what is served: the sources, the catalog, and the bundler with its settings.
func (s *sources) version() string {
	hash := sha256.New()
	hash.Write(s.kinds)
	fmt.Fprint(hash, bundlerSource, s.shared, s.boards, s.styles)
	if program, known := debug.ReadBuildInfo(); known {
		for _, module := range program.Deps {
			hash.Write([]byte(module.Version))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		hash.Write([]byte(name))
		hash.Write(s.files[name].Data)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}
