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
	"time"

	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/lottery"
	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/web/client"
)

type lottoImportCommand struct {
	Source string `arg:"" name:"file-or-url" help:"A file of Mega Millions or Powerball results."`
	resultFlags
	Reason string `help:"Why, for the log."`
	remote
	output
}

func (l *lottoImportCommand) Run(c *console) error {
	server, err := l.staff(keys.Admin)
	if err != nil {
		return err
	}
	name, text, err := fetch(c.ctx, l.Source)
	if err != nil {
		return err
	}
	query := url.Values{"source": {name}, "lottery": {l.Lottery}, "dates": {l.Dates}, "reason": {l.Reason}}
	report, err := client.Call[lottery.Imported](c.ctx, server, http.MethodPost, "/admin/imports?"+query.Encode(), bytes.NewReader(text))
	if err != nil {
		return err
	}
	return show(c, l.output, report, func(w io.Writer, r lottery.Imported) {
		fmt.Fprintf(w, "%s: %d rows of %s; %d added, %d already known\n", r.Source, r.Rows, r.Lottery, r.Added, r.Known)
		if r.LeftOut > 0 {
			fmt.Fprintf(w, "%d rows are from before the first known era, and were left out\n", r.LeftOut)
		}
		for _, conflict := range r.Conflicts {
			fmt.Fprintf(w, "conflict on %s: %s\n", conflict.Date, conflict.Detail)
		}
		for _, note := range r.Notes {
			fmt.Fprintln(c.err, note)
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
	text, err = reader.Load(body)
	if err == nil && len(text) > reader.MaxBytes {
		err = fmt.Errorf("%s: %w: the limit is 50 MB", name, reader.ErrTooLarge)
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
