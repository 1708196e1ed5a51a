package cmd

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

// lotteryFlags add to the built-in lotteries.
type lotteryFlags struct {
	LotteryFile []string `placeholder:"FILE" sep:"none" help:"A JSON file that defines another lottery, in the form of one item of GET /lotteries. Can be repeated."`
}

// resultFlags settle what a file of results may leave open.
type resultFlags struct {
	Lottery string `placeholder:"NAME" help:"megamillions, powerball, euromillions, eurojackpot, uklotto, canada649, lotto6aus49, megasena, or one from a --lottery-file. Without it, the lottery is that of the one --lottery-file, or is worked out from the file."`
	lotteryFlags
	Dates   string `placeholder:"ORDER" help:"day-first or month-first, for a file in which every date can be read both ways."`
	Columns string `placeholder:"COLUMNS" help:"Where a file leaves them in doubt, its columns by number or name, as in \"date=2; white=3-8; special=9\"."`
	Sheet   string `placeholder:"NAME" help:"The one sheet of a workbook to read, or \"all\" to take every table as it is."`
	Game    string `placeholder:"NAME" help:"Where a column names several games: one of them, or \"all\"."`
	Skip    string `placeholder:"LINES" help:"The lines to leave out, as in 1,4-6."`
}

// lotteries loads the files, and gives the name of the lottery that was chosen, if any.
func (f resultFlags) lotteries() (all results.Lotteries, chosen string, err error) {
	all, err = results.Load(f.LotteryFile)
	if err == nil && f.Lottery == "" && len(f.LotteryFile) == 1 {
		return all, all[len(all)-1].Name, nil
	}
	return all, f.Lottery, err
}

// resultFiles are files of one lottery's results, read offline.
type resultFiles struct {
	Files []string `arg:"" name:"file" help:"Files of one lottery's results: CSV, text, xlsx or JSON."`
	resultFlags
	Pool    string `placeholder:"6/49" help:"The pools of any other lottery, such as 6/49, 5/50+2/12, or 6/49+1 for a bonus from the same drum."`
	Partial bool   `help:"Go on past rows that cannot be read, and say which they are."`
}

func (f resultFiles) options() (reader.Options, error) {
	known, chosen, err := f.lotteries()
	o := reader.Options{Known: known, Dates: results.DateOrder(f.Dates), Columns: f.Columns, Sheet: f.Sheet, Game: f.Game, Skip: f.Skip, Partial: f.Partial}
	lottery, isKnown := known.Named(chosen)
	switch {
	case err != nil:
	case o.Dates != "" && o.Dates != results.DayFirst && o.Dates != results.MonthFirst:
		err = fmt.Errorf("--dates is day-first or month-first, not %q", f.Dates)
	case f.Pool != "" && f.Lottery != "":
		err = errors.New("give --lottery or --pool, not both")
	case f.Pool != "":
		lottery, err = results.ParsePool(f.Pool)
		o.Lottery = &lottery
	case isKnown:
		o.Lottery = &lottery
	case chosen != "":
		err = fmt.Errorf("--lottery is one of %s, not %q; --lottery-file or --pool describes any other", known.Names(), chosen)
	}
	return o, err
}

func (f resultFiles) read(c *console.Console) (files []results.File, err error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	draws := 0
	for _, path := range f.Files {
		file, err := readResultFile(c.Ctx, path, options)
		if err != nil {
			return nil, err
		}
		for _, note := range file.Notes {
			fmt.Fprintf(c.Err, "%s: %s\n", file.Name, note)
		}
		files, draws = append(files, file), draws+len(file.Draws)
		if draws > reader.MaxDraws {
			return nil, fmt.Errorf("with %s the files have %d draws, and the limit of one audit is 250,000", file.Name, draws)
		}
		if first := files[0]; file.Lottery.Name != first.Lottery.Name {
			return nil, fmt.Errorf("%s has %s results and %s has %s results: audit one lottery at a time", first.Name, first.Lottery.Title, file.Name, file.Lottery.Title)
		}
	}
	return files, nil
}

type lottoAuditCommand struct {
	resultFiles
	console.Output
}

func (a *lottoAuditCommand) Run(c *console.Console) error {
	files, err := a.read(c)
	if err != nil {
		return err
	}
	report := results.Audit(files[0].Lottery, files)
	if err := stream(c.Out, a.Output, report, report.Write); err != nil {
		return err
	}
	if len(report.Findings) > 0 {
		return console.ErrFound
	}
	return nil
}

// stream writes a result that may have a part for every draw, a little at a time.
func stream[Result results.Report | results.Checked](to io.Writer, o console.Output, result Result, text func(io.Writer)) error {
	out := bufio.NewWriter(to)
	if o.JSON {
		if err := json.MarshalWrite(out, result, jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true), jsontext.AllowInvalidUTF8(true)); err != nil {
			return err
		}
		fmt.Fprintln(out)
	} else {
		text(out)
	}
	return out.Flush()
}

func readResultFile(ctx context.Context, path string, options reader.Options) (results.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return results.File{}, err
	}
	defer func() { _ = file.Close() }()
	data, err := sheet.Load(file)
	if err != nil {
		return results.File{}, err
	}
	read, _, err := reader.Read(ctx, path, data, options)
	return read, err
}

type lottoCheckCommand struct {
	resultFiles
	White    string `required:"" placeholder:"3,14,25,36,47" help:"The ticket's white balls."`
	Specials string `placeholder:"8" help:"Its special balls, if any."`
	Top      uint   `default:"10" placeholder:"N" help:"How many of the best draws to list (default ${default}). --json lists all."`
	console.Output
}

func (k *lottoCheckCommand) Run(c *console.Console) error {
	files, err := k.read(c)
	if err != nil {
		return err
	}
	checker, err := results.NewChecker(files[0].Lottery, k.White, k.Specials)
	if err != nil {
		return fmt.Errorf("the ticket is not one of %s: %w", files[0].Lottery.Title, err)
	}
	checker.AddCounted(results.Count(files[0].Lottery, files))
	checked := checker.Finish()
	return stream(c.Out, k.Output, checked, func(w io.Writer) { checker.Write(w, checked, int(min(k.Top, reader.MaxDraws))) })
}
