package pages

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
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

// Assets are the scripts, styles and pictures under /assets/. They are bundled and compressed once, for the first
// visitor. Pages name each file with the version of them all, so a browser keeps it for good and still sees an upgrade at once.
type Assets struct {
	// PublicURL is the origin for links that people pass on, if the operator has named one.
	PublicURL string
	// Kinds gives the items of GET /catalog as JSON. They go into the bundles, which saves every page a round trip.
	Kinds   func() ([]byte, error)
	catalog games.Catalog
	// sides are the folders of the players' pages and of the admin's, by their paths in the site.
	sides map[string]fs.FS
	build func() (*builtAssets, error)
}

type builtAssets struct {
	files   fstest.MapFS
	version string
	// boards lists the files that a page may ask a board for, as "KIND/board.js KIND/picture.svg", so that it asks for no other.
	boards string
	server http.Handler
}

// Mount serves the shared assets, the catalog's boards and the folders that are added later.
func Mount(e *echo.Echo, catalog games.Catalog, publicURL string) *Assets {
	a := &Assets{PublicURL: publicURL, catalog: catalog, sides: map[string]fs.FS{}}
	a.Kinds = func() ([]byte, error) { return []byte("[]"), nil }
	a.build = sync.OnceValues(a.buildAll)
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

func (a *Assets) buildAll() (*builtAssets, error) {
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
	served, err := from.bundle(bundles)
	if err != nil {
		return nil, fmt.Errorf("bundling the pages: %w", err)
	}
	return &builtAssets{files: served, version: versionOf(served), boards: boards, server: statigz.FileServer(served, statigz.EncodeOnInit)}, nil
}

func versionOf(files fstest.MapFS) string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		hash.Write([]byte(name))
		hash.Write(files[name].Data)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}
