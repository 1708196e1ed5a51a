// Package pages is what the players' pages and the admin's share: the frame of a page, its security
// policy, the embedded styles and scripts, and the route to each game's board.
package pages

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

//go:embed assets frame.html not-found.html
var files embed.FS

// Policy lets a page load only what this server sends, and run no inline script or style.
const Policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Methods are those that a page answers. An uptime check often asks with HEAD.
var Methods = []string{http.MethodGet, http.MethodHead}

// Route is one page that a script draws.
type Route struct {
	Path, Title string
	// Script is the path of the page's module within the assets, without ".js".
	Script string
	// Section is the path of the masthead's link to mark.
	Section string
	// Link is the text of the page's own link in the masthead, if it has one.
	Link string
	// Open shows the page to strangers in a members' house, who are otherwise asked to sign in.
	Open bool
	// Kind is the game that the page is for, if any. Its link is left out while that is off.
	Kind string
}

// Masthead is what the template "menu" gets.
type Masthead struct {
	Routes  []Route
	Section string
	// Off lists the kinds that are off.
	Off []string
}

// Links lists the pages that the masthead links to.
func (m Masthead) Links() []Route {
	return slices.DeleteFunc(slices.Clone(m.Routes), func(r Route) bool { return r.Link == "" || slices.Contains(m.Off, r.Kind) })
}

// Brand is the house's name, the path of its logo if it has one, and its announcement.
type Brand struct {
	Name, Logo, Announcement string
	// Off lists the kinds that are off. Each page carries it, since the catalog in a bundle is cached.
	Off []string
	// NoRefills is set on the players' pages of a house that gives none.
	NoRefills bool
}

// String lets a template write the house's name as {{.House}}.
func (b Brand) String() string { return b.Name }

// Page is what a template gets, with the Version to put in the URL of each asset.
type Page[Content any] struct {
	House Brand
	// HouseJSON is the answer of GET /house, which saves the page a round trip.
	HouseJSON string
	Title     string
	Assets    *Assets
	// Script is the path of the page's module, if it has one, as /assets/SIDE/NAME.js.
	Script  string
	Content Content
}

// builtPage adds to a Page what is known once the assets are gathered.
type builtPage[Content any] struct {
	Page[Content]
	Version, Boards string
}

// Bundle is the path of the script that holds the page's module.
func (p Page[Content]) Bundle() string {
	side, _, _ := strings.Cut(strings.TrimPrefix(p.Script, "/assets/"), "/")
	return "/assets/" + side + "/" + bundleName
}

// Parse makes a page's template from files that define the blocks of frame.html: "head", "header"
// and "main". The files are embedded, so one that does not parse is a bug, and panics.
func Parse(from fs.FS, names ...string) *template.Template {
	return template.Must(template.Must(template.ParseFS(files, "frame.html")).ParseFS(from, names...))
}

// Render answers with a page.
func Render[Content any](c echo.Context, status int, t *template.Template, page Page[Content]) error {
	gathered, err := page.Assets.gather()
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := t.Execute(&html, builtPage[Content]{Page: page, Version: gathered.version, Boards: gathered.boardFiles}); err != nil {
		return err
	}
	header := c.Response().Header()
	if header.Get(echo.HeaderContentSecurityPolicy) == "" {
		header.Set(echo.HeaderContentSecurityPolicy, Policy)
	}
	// A game's id, or a sign-in code, must not travel to another site in a Referer.
	header.Set(echo.HeaderReferrerPolicy, "same-origin")
	return c.HTMLBlob(status, html.Bytes())
}

var notFoundPage = Parse(files, "not-found.html")

// NotFound tells a person that an address has no page, and links to the admin's front page or the players'.
func NotFound(c echo.Context, house Brand, assets *Assets) error {
	front := "/"
	if strings.HasPrefix(c.Request().URL.Path, "/admin") {
		front = "/admin"
	}
	return Render(c, http.StatusNotFound, notFoundPage, Page[string]{House: house, Title: "No such page", Assets: assets, Content: front})
}
