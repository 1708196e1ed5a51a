package roster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/sheet"
)

// Columns are an organiser's answers, where a text or a file leaves something in doubt.
type Columns struct {
	Label   string `json:"label,omitzero" doc:"A heading, or a column's number from 1. Join several with +. \"all\" takes each whole line as the label, and \"each\" every cell as an entrant."`
	Weight  string `json:"weight,omitzero" doc:"A heading, a column's number from 1, \"none\", or \"typed\" for counts beside the names, as in Ana x3."`
	Tickets string `json:"tickets,omitzero" doc:"In place of weight: a column of sold ticket numbers such as 1-5, or \"typed\" for numbers beside the names. The draw calls these numbers."`
	Header  *bool  `json:"header,omitzero" doc:"Whether the first row holds headings."`
	Sheet   string `json:"sheet,omitzero" doc:"The name of a workbook's sheet."`
	Skip    string `json:"skip,omitzero" example:"1,4-6" doc:"The lines to leave out."`
	Keep    string `json:"keep,omitzero" doc:"The lines in doubt that are entrants, or \"all\"."`
	Repeats string `json:"repeats,omitzero" enum:"add,once,separate" doc:"Whether the rows of one name are one entrant with their weights added, one with the first row's, or several people."`
	ID      string `json:"id,omitzero" doc:"In a list of members: the column that becomes each one's outside id, or \"none\" for their name."`

	forMembers bool
}

// longestRanges is in bytes. A longer text of ticket ranges is read as a table.
const longestRanges = 64 << 10

// FromFile reads a list as it was saved, as text or xlsx. A text that is not Unicode needs its encoding named.
func FromFile(ctx context.Context, file []byte, encodingName string, wish Columns) (List, error) {
	named, _ := charset.Lookup(cmp.Or(encodingName, "utf-8"))
	if named == nil {
		return List{}, games.Invalid("invalid_value", "%.30q is not an encoding. Some are utf-8, windows-1252, windows-1251 and shift_jis.", encodingName)
	}
	if len(file) < longestRanges && wish.Label == "" && !wish.forMembers {
		text, _, _ := transform.Bytes(unicode.BOMOverride(named.NewDecoder()), file) // what cannot be decoded is no range
		if list, isRanges, err := fromRanges(string(text)); isRanges {
			return list, err
		}
	}
	list, err := fromFile(ctx, file, named, wish)
	if _, isRefusal := errors.AsType[*games.Refusal](err); err != nil && !isRefusal && ctx.Err() == nil {
		err = games.Invalid("invalid_entrants", "The list cannot be read: %v.", err)
	}
	return list, err
}

// reading is one sheet on its way to a list.
type reading struct {
	sheet.Sheet
	List
	wish       Columns
	skip, keep sheet.Lines
	// header has no cells if there is none. The entrants start at Rows[first], and sample has the first of them.
	header sheet.Cells
	first  int
	sample []sheet.Cells
	kinds  []kind
	// label is nil where each whole line, or each cell, is a name. weight is -1 for none.
	label  []int
	weight int
	// statuses are the columns left over that could say which rows count.
	statuses []status
	// pastTable is set once a second header has been met, and subtotalled is the weight above the last row that may be a total.
	pastTable   bool
	subtotalled uint64
	// asked are the causes of doubt.
	asked []string
}

// fromFile reads the sheet that is chosen or else the first with a header, and asks if another could be the list too.
func fromFile(ctx context.Context, file []byte, named encoding.Encoding, wish Columns) (List, error) {
	book, err := sheet.Read(ctx, file, named, func(string) (sheet.Book, error) {
		return sheet.Book{}, errors.New("it is JSON, which goes in \"entrants\" as it is; a file is text, CSV or xlsx")
	})
	sheets, sheetErr := book.Choose(wish.Sheet)
	skip, skipErr := sheet.ParseLines(wish.Skip)
	keep, keepErr := sheet.ParseLines(wish.Keep)
	if err := cmp.Or(err, sheetErr, skipErr, keepErr); err != nil {
		return List{}, err
	}
	var lists []*reading
	for _, s := range sheets {
		if len(s.Rows) > MaxEntrants+1000 {
			return List{}, fmt.Errorf("line %d is past the limit of 100,000 entrants", s.Rows[MaxEntrants].Line)
		}
		if row, found := lo.Find(s.Rows, func(row sheet.Row) bool { return strings.Contains(row.Text, "\ufffd") }); found && s.Name == "" {
			return List{}, games.Invalid("unknown_encoding", "Line %d has a letter that cannot be read, so the file is in another encoding. "+
				"Choose that, such as windows-1252, or save it as \"CSV UTF-8\".", row.Line)
		}
		r := &reading{Sheet: s, wish: wish, skip: skip, keep: keep}
		if r.findHeader(); r.sample != nil && games.Yield(ctx) == nil {
			lists = append(lists, r)
		}
	}
	// Beside a list with a header, a sheet of sentences is its notes.
	if slices.ContainsFunc(lists, func(r *reading) bool { return r.header != nil }) {
		lists = slices.DeleteFunc(lists, func(r *reading) bool {
			return r.header == nil && titleMark.MatchString(r.sample[len(r.sample)/2].String())
		})
	}
	if len(lists) == 0 {
		return List{}, cmp.Or(ctx.Err(), errEmpty)
	}
	r := lists[max(slices.IndexFunc(lists, func(r *reading) bool { return r.header != nil }), 0)]
	r.warnings, r.excerpt.Sheets, r.excerpt.Sheet = book.Notes, book.Names, r.Name
	r.excerpt.Proposal = sheet.Proposal{Sheet: r.Name, Label: wish.Label, Weight: wish.Weight, Tickets: wish.Tickets, Repeats: wish.Repeats, Keep: wish.Keep}
	if len(lists) > 1 {
		r.ask("The sheets %q and %q could each be the list. Choose one.", lists[0].Name, lists[1].Name)
	}
	if err := r.findColumns(); err != nil {
		return List{}, err
	}
	if err := r.readRows(ctx); err != nil {
		return List{}, err
	}
	r.settleRepeats()
	return r.finish()
}

func (r *reading) ask(format string, args ...any) {
	r.asked = append(r.asked, fmt.Sprintf(format, args...))
}

// finish makes the excerpt, and gives the list or else the question.
func (r *reading) finish() (List, error) {
	p := r.excerpt.Proposal
	r.excerpt.Describe(r.header, map[string][]int{"label": r.label, lo.Ternary(p.Tickets == "", "weight", "tickets"): {r.weight}})
	names, rest := "Each line is one name.", "Everyone has the same chance."
	if r.label != nil {
		names = "Names are from " + r.header.Name(r.label...) + "."
	}
	switch source := lo.Ternary(r.weight >= 0, r.header.Name(max(r.weight, 0)), "the numbers beside the names"); {
	case p.Tickets != "":
		rest = "Ticket numbers are from " + source + "."
	case r.weight >= 0 || p.Weight == "typed":
		rest = "Weights are from " + source + "."
	case r.wish.Weight == "" && !r.wish.forMembers && r.takeLabelsAsTickets():
		names, rest = "Each line is one ticket,", "and the draw calls its number."
	}
	switch {
	case r.wish.forMembers:
		rest = r.readIDs()
	case r.header == nil && r.Entrants != nil && r.Entrants[0].Label != "":
		rest += " There is no header, so " + sheet.Quote(r.Entrants[0].Label) + " is an entrant."
	}
	r.reading = names + " " + rest
	refusal := r.refusal()
	if r.asked != nil {
		refusal = games.Invalid("ambiguous_entrants", "%s", strings.Join(r.asked, " "))
	}
	if refusal != nil {
		r.excerpt.Cause = refusal.Error()
		return List{}, &sheet.QuestionError{Refusal: refusal, Excerpt: r.excerpt}
	}
	return r.List, nil
}
