package cmd

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/lottery"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
	"github.com/baize/baize/internal/web/client"
)

type lottoImportCommand struct {
	Source string `arg:"" name:"file-or-url" help:"A file of results, of a lottery that the server knows."`
	resultFlags
	Reason string `help:"Why. Staff and auditors read it, in the log."`
	DryRun bool   `help:"Say what would be added and found, and log nothing."`
	remote
	console.Output
}

func (l *lottoImportCommand) Run(c *console.Console) error {
	server, err := l.staff(keys.Admin)
	if err != nil {
		return err
	}
	_, chosen, err := l.lotteries()
	if err != nil {
		return err
	}
	name, text, err := fetch(c.Ctx, l.Source)
	if err != nil {
		return err
	}
	query := url.Values{
		"source": {name}, "lottery": {chosen}, "reason": {l.Reason},
		"dates": {l.Dates}, "columns": {l.Columns}, "sheet": {l.Sheet}, "game": {l.Game}, "skip": {l.Skip},
	}
	if l.DryRun {
		query.Set("preview", "true")
	}
	report, err := client.Call[lottery.Imported](c.Ctx, server, http.MethodPost, "/admin/imports?"+query.Encode(), bytes.NewReader(text))
	if err != nil {
		return err
	}
	return console.Show(c, l.Output, report, func(w io.Writer, r lottery.Imported) {
		added := "added"
		if r.Preview {
			added = "would be added"
		}
		fmt.Fprintf(w, "%s: %d rows of %s; %d %s, %d already known\n", r.Source, r.Rows, r.Lottery, r.Added, added, r.Known)
		if r.Preview && len(r.Sample) > 0 {
			first := r.Sample[0]
			fmt.Fprintf(w, "they run from %s to %s; line %d is read as %s, %s\n",
				r.From, r.To, first.Line, first.Date, results.Draw{White: first.White, Specials: first.Specials}.Numbers())
		}
		if r.LeftOut > 0 {
			fmt.Fprintf(w, "%d rows are from before the first known era, and were left out\n", r.LeftOut)
		}
		for _, conflict := range r.Conflicts {
			fmt.Fprintf(w, "conflict on %s: %s\n", conflict.Date, conflict.Detail)
		}
		for _, f := range r.Findings {
			fmt.Fprintf(w, "%s: %s\n", strings.TrimSpace(string(f.Date)+" "+f.Kind), f.Detail)
		}
		if r.MoreFindings > 0 {
			fmt.Fprintf(w, "and %d more findings, which \"baize lotto audit\" lists\n", r.MoreFindings)
		}
		if r.Preview {
			fmt.Fprintln(w, "Nothing was logged.")
		}
		for _, note := range r.Notes {
			fmt.Fprintln(c.Err, note)
		}
	})
}

// fetch reads a file or downloads it here, so that the server is never asked to call an address.
// The name that it gives is logged for good, so it has no folder, password or query.
func fetch(ctx context.Context, source string) (name string, text []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	var body io.ReadCloser
	if address := webAddress(source); address != nil {
		name = (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}).String()
		body, err = download(ctx, source, name)
	} else {
		name = filepath.Base(source)
		body, err = os.Open(source)
	}
	if err != nil {
		return "", nil, err
	}
	defer body.Close()
	text, err = sheet.Load(body)
	if err == nil && len(text) > sheet.MaxBytes {
		err = fmt.Errorf("%s: %w", name, sheet.TooLarge("50 MB"))
	}
	return name, text, err
}

func download(ctx context.Context, address, name string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		return nil, fmt.Errorf("%s answered %s", name, response.Status)
	}
	return response.Body, nil
}
