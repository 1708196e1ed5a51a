// Package report writes an audit as one page that can be printed or handed on. The page has no
// script and loads nothing. The command and verify.html both make theirs here.
package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"time"

	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/replay"
)

// Report is a verdict, with the files and the key that it rests on.
type Report struct {
	audit.Verdict
	File File
	// GivenKey is the key that the auditor had from elsewhere, if any.
	GivenKey string
	Policy   *File
	// Witnesses are the names in the policy.
	Witnesses []string
	Kept      []File
	Version   string
	Date      time.Time
}

// Grade is how far a verdict can be relied on, at a glance.
type Grade string

// The grades.
const (
	Passed     Grade = "passed"
	Limited    Grade = "limited" // nothing failed, but the outcome itself is not proved fair
	Voided     Grade = "voided"
	Incomplete Grade = "incomplete"
	Failed     Grade = "failed"
)

// Grade decides the page's heading and colour.
func (r Report) Grade() Grade {
	switch {
	case r.Incomplete:
		return Incomplete
	case !r.OK:
		return Failed
	case r.DealVoided:
		return Voided
	case r.Assurance == audit.ByHouse || r.Withheld > 0:
		return Limited
	}
	return Passed
}

// Style is the report's style sheet, for a page that shows a report inside itself.
//
//go:embed report.css
var Style string

//go:embed report.html
var layout string

// Allow gives what a Content-Security-Policy must name to allow one inline script or style.
func Allow(inline string) string {
	sum := sha256.Sum256([]byte(inline))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// WriteHTML writes the page.
func (r Report) WriteHTML(w io.Writer) error {
	page, err := template.New("report").Funcs(template.FuncMap{
		"style":      func() template.CSS { return template.CSS(Style) }, //nolint:gosec // it is this package's own
		"allowStyle": func() string { return Allow(Style) },
		// A forged log could otherwise reverse the text of a sentence with a Unicode direction mark.
		"printable": replay.Printable,
	}).Parse(layout)
	if err != nil {
		return err
	}
	return page.Execute(w, r)
}
