package cmd

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/lottery"
	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/web/client"
)

// resultFlags settle what a file of results may leave open.
type resultFlags struct {
	Lottery string `placeholder:"NAME" help:"megamillions or powerball. Without it, the lottery is worked out from the file."`
	Dates   string `placeholder:"ORDER" help:"day-first or month-first, for a file in which every date can be read both ways."`
}

func (f resultFlags) options() (reader.Options, error) {
	o := reader.Options{Dates: reader.DateOrder(f.Dates)}
	if o.Dates != "" && o.Dates != reader.DayFirst && o.Dates != reader.MonthFirst {
		return o, fmt.Errorf("--dates is day-first or month-first, not %q", f.Dates)
	}
	if f.Lottery != "" {
		lottery, ok := results.BuiltIn().Named(f.Lottery)
		if !ok {
			return o, fmt.Errorf("--lottery is megamillions or powerball, not %q", f.Lottery)
		}
		o.Lottery = &lottery
	}
	return o, nil
}

type lottoAuditCommand struct {
	Files []string `arg:"" name:"file" help:"Files of one lottery's results: CSV, text, xlsx or JSON."`
	resultFlags
	Pool string `placeholder:"6/49" help:"The pools of any other lottery, such as 6/49 or 5/50+2/12."`
	output
}

func (a *lottoAuditCommand) Run(c *console) error {
	options, err := a.options()
	if err != nil {
		return err
	}
	if a.Pool != "" {
		if options.Lottery != nil {
			return errors.New("give --lottery or --pool, not both")
		}
		lottery, err := reader.ParsePool(a.Pool)
		if err != nil {
			return err
		}
		options.Lottery = &lottery
	}
	var files []results.File
	draws := 0
	for _, path := range a.Files {
		file, err := readResultFile(c.ctx, path, options)
		if err != nil {
			return err
		}
		for _, note := range file.Notes {
			fmt.Fprintf(c.err, "%s: %s\n", file.Name, note)
		}
		files, draws = append(files, file), draws+len(file.Draws)
		if draws > reader.MaxDraws {
			return fmt.Errorf("with %s the files have %d draws, and the limit of one audit is 250,000", file.Name, draws)
		}
		if first := files[0]; file.Lottery.Name != first.Lottery.Name {
			return fmt.Errorf("%s has %s results and %s has %s results: audit one lottery at a time", first.Name, first.Lottery.Title, file.Name, file.Lottery.Title)
		}
	}
	report := results.Audit(files[0].Lottery, files)
	if err := a.write(c.out, report); err != nil {
		return err
	}
	if len(report.Findings) > 0 {
		return errFound
	}
	return nil
}

// write streams the report, which may have a finding for every draw.
func (a *lottoAuditCommand) write(to io.Writer, report results.Report) error {
	out := bufio.NewWriter(to)
	if a.JSON {
		if err := json.MarshalWrite(out, report, jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true), jsontext.AllowInvalidUTF8(true)); err != nil {
			return err
		}
		fmt.Fprintln(out)
	} else {
		report.Write(out)
	}
	return out.Flush()
}

func readResultFile(ctx context.Context, path string, options reader.Options) (results.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return results.File{}, err
	}
	defer func() { _ = file.Close() }()
	data, err := reader.Load(file)
	if err != nil {
		return results.File{}, err
	}
	return reader.Read(ctx, path, data, options)
}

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
