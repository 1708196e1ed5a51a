package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/internal/sheet"
)

// topRows is how far down a header may stand, and sampleRows how many rows decide the columns.
const topRows, sampleRows = 30, 500

// findHeader takes the row with the best heading for names, and of equals the fullest.
func (r *reading) findHeader() {
	best := total
	for i, row := range r.Rows[:min(len(r.Rows), topRows)] {
		rank, cells := r.headerRank(i), row.Cells()
		if r.wish.Header != nil && i == 0 {
			rank = min(rank, other)
		}
		isBetter := rank < best || rank < total && len(r.header) == 1 && len(cells) > 1
		isKept := r.keep.Has(row.Line) && (r.wish.Keep != "all" || mayBeEntrant(cells))
		if isBetter && !isKept && lo.FromPtrOr(r.wish.Header, true) {
			r.header, r.first, best = cells, i+1, rank
		}
	}
	r.sample, r.kinds = r.survey(r.first, sampleRows)
}

// survey gives some rows, and for each column the kind of most of its cells that are not empty.
func (r *reading) survey(first, count int) (rows []sheet.Cells, kinds []kind) {
	var counts [sheet.MaxColumns][code + 1]int
	for _, row := range r.Rows[first:min(len(r.Rows), first+count)] {
		if r.skip.Has(row.Line) {
			continue
		}
		rows = append(rows, row.Cells())
		for column, cell := range row.Cells() {
			// A bad weight or two leave a column of numbers one, and a single ticket stands among ranges.
			k := kindOf(cell)
			counts[column][k] += [...]int{text: 2, number: 3, ranges: 100, email: 2, yesOrNo: 2, code: 2}[k]
			kinds = append(kinds, make([]kind, max(column+1-len(kinds), 0))...)
			kinds[column] = kind(slices.Index(counts[column][:], slices.Max(counts[column][:])))
		}
	}
	return rows, kinds
}

// headerRank gives the best role that a row has over a column which bears it out, or total for a row that is no header.
// A header has only words. They are known headings that do not come again below, or stand above other kinds of cell.
func (r *reading) headerRank(i int) role {
	cells, best := r.Rows[i].Cells(), total
	below, kinds := r.survey(i+1, 5)
	for column, cell := range cells {
		role, under := roleOf(cell), lo.NthOr(kinds, column, empty)
		comesAgain := slices.ContainsFunc(below, func(row sheet.Cells) bool { return roleOf(row.At(column)) == person && !slices.Equal(row, cells) })
		switch {
		case kindOf(cell) > text && role == unknown && roleOf(cells[0]) != fullName || role == person && comesAgain:
			return total
		case r.isWished(cell):
			best = unknown
		case role != unknown && role < weights && under <= email && (below != nil || i == 0), role == weights && under == number,
			role == ticketNumbers && under >= number:
			best = min(best, role)
		case i == 0 && len(cells) > 1 && cell != "" && under > text && (role != unknown || under != number):
			best = min(best, other)
		}
	}
	return best
}

func (r *reading) isWished(cell string) bool {
	return kindOf(cell) == text && sheet.Cells(append(strings.Split(r.wish.Label, "+"), r.wish.Weight, r.wish.Tickets)).Find(cell) >= 0
}

// find gives the columns that an answer names, with + between them. A word such as "none" names none.
func (r *reading) find(answer string, words ...string) ([]int, error) {
	if slices.Contains(words, answer) && r.header.Find(answer) < 0 {
		return nil, nil
	}
	columns := lo.Map(strings.Split(answer, "+"), func(part string, _ int) int { return r.header.Find(part) })
	if slices.Min(columns) < 0 || slices.Max(columns) >= max(len(r.kinds), len(r.header)) {
		return nil, fmt.Errorf("it has no column %.40q; give one of its headings, or a number from 1 to %d", answer, len(r.kinds))
	}
	return columns, nil
}

// where gives the columns, apart from the label's, that hold one of some kinds under a heading with a role.
func (r *reading) where(role role, kinds ...kind) (columns []int) {
	for column, k := range r.kinds {
		if slices.Contains(kinds, k) && roleOf(r.header.At(column)) == role && !slices.Contains(r.label, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// kindIn gives what a column holds. One that has only its heading is past the end of kinds.
func (r *reading) kindIn(column int) kind { return lo.NthOr(r.kinds, column, empty) }

// cellsOf gives a column of the sample.
func (r *reading) cellsOf(column int) []string {
	return lo.Map(r.sample, func(cells sheet.Cells, _ int) string { return cells.At(column) })
}

// findColumns settles the label and the weight, and writes them into the proposal.
func (r *reading) findColumns() (err error) {
	p := &r.excerpt.Proposal
	if p.Label+p.Weight+p.Tickets == "" && len(r.header) <= 1 && r.askAboutTypedTickets() {
		p.Tickets = "typed"
	}
	if p.Label == "" && p.Tickets == "typed" && len(r.header) <= 1 {
		p.Label = "all"
	}
	if p.Label == "" {
		p.Label = r.findLabel()
	}
	if r.label, err = r.find(p.Label, "all", "each"); err != nil {
		return err
	}
	if p.Weight+p.Tickets == "" {
		p.Weight, p.Tickets = r.findWeight()
	}
	weight, err := r.find(cmp.Or(p.Tickets, p.Weight), "none", "typed")
	r.weight = lo.FirstOr(weight, -1)
	r.statuses = lo.FilterMap(r.where(unknown, text), r.statusIn)
	return err
}

// status is a column in which most rows have one usual word.
type status struct {
	column int
	usual  string
}

// statusIn finds a status in any language, by its few values. One whose words are known is left to isWithdrawn.
func (r *reading) statusIn(column, _ int) (status, bool) {
	counts := lo.CountValues(lo.Compact(r.cellsOf(column)))
	usual, isUsual := lo.FindKeyBy(counts, func(_ string, count int) bool { return count > 1 && 3*count >= 2*len(r.sample) })
	isKnown := standing.MatchString(usual) || slices.ContainsFunc(lo.Keys(counts), withdrawn.MatchString)
	return status{column, usual}, r.header != nil && isUsual && !isKnown && len(counts) <= 4
}

// findLabel proposes the label. In a list of nothing but words, a line of several parts is one name such as "Oak, Red", or several names.
func (r *reading) findLabel() string {
	if len(r.header) > 1 || slices.Max(r.kinds) != text {
		return sheet.Numbered(r.findNames(), "+")
	}
	if cells, found := lo.Find(r.sample, func(cells sheet.Cells) bool { return severalNames.MatchString(strings.Join(cells, "\t")) }); found {
		r.ask("The line %s has several parts. Say whether each is an entrant, or which is the name.", sheet.Quote(strings.Join(cells, ", ")))
		return "each"
	}
	return "all"
}

// findNames gives the columns of names, which hold words that differ from row to row. Only then do headings choose.
func (r *reading) findNames() []int {
	isConstant := func(column int) bool { return len(r.sample) > 1 && len(lo.Uniq(r.cellsOf(column))) == 1 }
	whole, first, last := r.where(fullName, text, email), r.where(firstName, text), r.where(lastName, text)
	parts := slices.Concat(first[:min(len(first), 1)], last[:min(len(last), 1)])
	// Beside a first name, "Name" and "Nom" are the last, and beside a last name "Nombre" is the first.
	if len(parts) == 1 && whole != nil && !strings.Contains(r.sample[0].At(whole[0]), r.sample[0].At(parts[0])) {
		return slices.Sorted(slices.Values(append(parts, whole[0])))
	}
	bestFirst := [][]int{
		whole, first, last, slices.DeleteFunc(r.where(person, text), isConstant), r.where(handle, text),
		slices.DeleteFunc(r.where(unknown, text), isConstant), r.where(address, email), r.where(person, text), r.where(unknown, text),
		r.where(unknown, email), r.where(ticketNumbers, number, ranges), r.where(unknown, number, ranges, code),
	}
	for _, columns := range bestFirst {
		switch {
		case len(columns) == 0:
			continue
		case r.kinds[columns[0]] == code && len(r.kinds) > 1:
			r.ask("No column holds names. Choose one.")
		case r.header == nil && len(columns) == 2 && r.kinds[columns[0]] == text:
			return columns
		case len(columns) > 1 && !slices.Equal(r.cellsOf(columns[0]), r.cellsOf(columns[1])):
			r.ask("The names could be in %s. Choose the column of names.", r.header.Name(columns...))
		}
		return lo.Ternary(slices.Contains(parts, columns[0]), parts, columns[:1])
	}
	r.ask("No column holds names. Choose one.")
	return []int{0}
}

// findWeight proposes the column of weights or of ticket numbers, and asks about any numbers that could be either.
func (r *reading) findWeight() (weight, tickets string) {
	isLarge := func(column int) bool { return lo.NoneBy(r.cellsOf(column), smallNumber.MatchString) }
	// Numbers that count the rows off, or that are all large and all different, name things and do not count them.
	isSerial := func(column int) bool {
		cells := r.cellsOf(column)
		n := len(cells)
		countsOff := n > 2 && cells[n-1] == fmt.Sprint(n) && (column == 0 || r.header == nil && cells[0] == "1" && cells[1] == "2")
		return countsOff || n > 1 && isLarge(column) && cells[0] != cells[1]
	}
	// Somebody buys only a few tickets, whereas nobody's age has one digit.
	hasFew := func(column int) bool { return lo.SomeBy(r.cellsOf(column), oneDigit.MatchString) }
	// A longer number is a barcode, an order's or a telephone's.
	areStubs := func(column int) bool { return lo.NoneBy(r.cellsOf(column), longNumber.MatchString) }
	headed := slices.DeleteFunc(r.where(weights, number, text, code, empty), func(column int) bool {
		return r.kinds[column] != number && roles[sheet.Key(r.header[column])] != weights
	})
	sold := slices.Concat(r.where(ticketNumbers, number, ranges), r.where(weights, ranges), r.where(unknown, ranges))
	areMarked := func(column int) bool { return lo.EveryBy(lo.Compact(r.cellsOf(column)), stubLabel.MatchString) } // as in #101
	marked, lettered := lo.FilterReject(r.where(ticketNumbers, code, text), func(column, _ int) bool { return areMarked(column) })
	sold = append(sold, marked...)
	numbers := r.where(unknown, number)
	if len(headed) == 1 && r.kinds[headed[0]] == number && isSerial(headed[0]) && strings.Contains(sheet.Key(r.header[headed[0]]), "ticket") {
		sold, headed = headed, nil
	}
	if r.header == nil && len(sold) == 0 && len(numbers) == 1 && isLarge(numbers[0]) && isSerial(numbers[0]) && areStubs(numbers[0]) {
		sold = numbers
	}
	if len(r.label) == 1 && r.kindIn(r.label[0]) == ranges && len(sold)+len(headed) == 0 && lo.EveryBy(r.cellsOf(r.label[0]), rangesCell.MatchString) {
		sold = r.label
	}
	switch counts := slices.DeleteFunc(slices.Clone(numbers), isSerial); {
	case r.label == nil:
	case len(headed) > 0 && len(sold) > 0 && !slices.Contains(sold, headed[0]) && areStubs(sold[0]):
		r.ask("There are counts in %s, and ticket numbers in %s. Choose which the draw goes by.", r.header.Name(headed[0]), r.header.Name(sold[0]))
		return "", fmt.Sprint(1 + sold[0])
	case len(headed) > 0:
		if len(headed) > 1 {
			r.ask("The weights could be in %s. Choose the column of weights, or none.", r.header.Name(headed...))
		}
		ofTotals := slices.IndexFunc(headed, func(column int) bool { return strings.Contains(sheet.Key(r.header[column]), "total") })
		return fmt.Sprint(1 + headed[max(ofTotals, 0)]), ""
	case len(sold) > 0:
		heading := roleOf(r.header.At(sold[0]))
		isOfTickets := heading == weights || r.header == nil || sheet.Key(r.header.At(sold[0])) == "stubs"
		isPlain := heading == ticketNumbers || r.kinds[sold[0]] == ranges && isOfTickets
		if len(sold) > 1 || !isPlain || !areStubs(sold[0]) {
			r.ask("There seem to be ticket numbers in %s. Say whether they are. The draw would call them, and they would be public.", r.header.Name(sold...))
		}
		return "", fmt.Sprint(1 + sold[0])
	case len(lettered) > 0:
		r.ask("The tickets in %s are not numbers alone, so the draw cannot call them. Write them in digits, or draw by name.", r.header.Name(lettered...))
		return "none", ""
	case len(counts) == 1 && (r.header == nil || r.wish.Header != nil) && counts[0] > r.label[0] && hasFew(counts[0]):
		r.warn("The numbers in %s are taken as weights. If they are something else, choose no weights.", r.header.Name(counts[0]))
		return fmt.Sprint(1 + counts[0]), ""
	case len(counts) > 0 || len(numbers) > 0 && slices.Max(numbers) > r.label[0]:
		r.ask("There are numbers in %s, and nothing says what they are. Choose the column of weights, or none.", r.header.Name(numbers...))
		return "none", ""
	case r.where(other, number) != nil:
		r.warn("The numbers in %s are not taken as weights. If they are, choose that column.", r.header.Name(r.where(other, number)...))
	}
	isLettered := func(cells sheet.Cells) bool { return letteredStub.MatchString(r.lineOf(cells)) }
	if r.wish.Label == "" && 2*lo.CountBy(r.sample, isLettered) > len(r.sample) {
		r.ask("The lines seem to begin with tickets that have letters, which the draw cannot call. Write them in digits, or draw by line.")
		return "none", ""
	}
	// Labels such as "Ticket 1" and "Ticket 2" are numbered, not counted.
	names, counted, example := map[string]bool{}, 0, ""
	for _, row := range r.Rows[r.first:] {
		if name, count := splitCount(r.labelOf(row.Cells())); count != "" && !r.skip.Has(row.Line) {
			names[name], counted, example = true, counted+1, cmp.Or(example, row.Cells().String())
		}
	}
	if r.label != nil && len(r.header) > 1 && r.askAboutTypedTickets() {
		return "", "typed"
	}
	if 2*len(names) > counted && r.wish.Label != "all" {
		r.ask("The number in %s could be a count of chances. Say whether the counts beside the names are weights.", sheet.Quote(example))
		return "typed", ""
	}
	return "none", ""
}
