package roster

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/sheet"
)

var (
	bullet        = regexp.MustCompile(`^([-*•·]|\d{1,6}[.)]) +`)
	leadingNumber = regexp.MustCompile(`^\d[^@]*$`)
	// severalNames has three cells or more, of which the last is no suffix such as "Jr", or else two full names.
	severalNames = regexp.MustCompile(`.\t.+\t[^\t]{3,}[^.\t]$|.\t.+\t[^JS]\pL\pL?$|^\S+ [^\t]+\t\S+ \S+$`)
	// withdrawn is a status under which an order does not stand, and standing a heading under which No says so.
	withdrawn = regexp.MustCompile(`(?i)refund|cancel|\bvoid|declin|denied|\bfail|unpaid|not (paid|attending|going)|chargeback|revers|` +
		`pending|withdr|abandon|expired|waitlist|storn|rembours|reembols|annul`)
	standing = regexp.MustCompile(`(?i)paid|attending|confirm|eligible|complete`)
	// placeholder is what a person or a spreadsheet writes where there is no name.
	placeholder = regexp.MustCompile(`(?i)^(n[/.]a\.?|none|null|nan|nil|unknown|undefined|anonymous|tb[acd]|yes|no|true|false|#\S+[!?]|#n/a|[\pP\s]+)$`)
	// unsoldMark stands in place of a name on a stub that nobody bought.
	unsoldMark = regexp.MustCompile(`(?i)^\(?(unsold|not sold|void|spare|spoil[te]d?|lost|returned|unused|blank|cancell?ed)\)?$`)
	// A negative sum is a refund, except under the heading of a deduction.
	negative  = regexp.MustCompile(`^([-−] ?[$€£]?|[$€£] ?-|\([$€£]?)\d[\d,.]*\)?( ?\S{1,3})?$`)
	deduction = regexp.MustCompile(`(?i)fee|discount`)
	// noteMark is that of a title or a note anywhere in a list, and titleMark at either end of it.
	noteMark  = regexp.MustCompile(`^[*#(\[=~†-]|^//|[:?!]$|: `)
	titleMark = regexp.MustCompile(`\d| (\p{Ll}{4,}|in|on|at|by|for|to|the|of|is|are)\b|` +
		`(?i:\b(raffle|draw|list|total|members|entrants|entries|attendees|participants|volunteers|guests|people|thanks|luck)\b)`)
	headingTraits = []*regexp.Regexp{
		regexp.MustCompile(`^\S+$`),           // one word, among full names
		regexp.MustCompile(`^[\pL\pM ]+$`),    // letters alone, among handles or codes
		regexp.MustCompile(`^[\p{Lu} ]{4,}$`), // capitals
		regexp.MustCompile(`^\p{Latin}`),      // Latin letters, among names in another script
	}
)

// lineOf gives the cells of a row's label as they are written.
func (r *reading) lineOf(cells sheet.Cells) string {
	if r.label != nil {
		return sheet.Cells(lo.Map(r.label, func(column, _ int) string { return cells.At(column) })).String()
	}
	return strings.Join(lo.Compact(cells), cmp.Or(map[rune]string{',': ", ", ';': "; "}[r.Separator], " "))
}

// labelOf gives a row's label without the ticket numbers that are typed beside it, or the bullet of a list that has them.
func (r *reading) labelOf(cells sheet.Cells) string {
	label := r.lineOf(cells)
	switch {
	case r.excerpt.Proposal.Tickets == "typed":
		label, _ = splitTickets(label)
	case bullet.MatchString(r.sample[len(r.sample)/2].At(0)):
		label = bullet.ReplaceAllString(label, "")
	}
	return label
}

// readRows makes entrants of the rows, asks about each that may not be one, and shows them in the excerpt.
func (r *reading) readRows(ctx context.Context) error {
	const mostAsked = 5
	var unweighted, left, skip sheet.Lines
	refunded, p := map[string]bool{}, &r.excerpt.Proposal
	for _, row := range r.Rows[r.first:] {
		if cells := row.Cells(); strings.ContainsAny(row.Text, "-−(") && r.isWithdrawn(cells) && slices.ContainsFunc(cells, negative.MatchString) {
			refunded[r.labelOf(cells)] = true
		}
	}
	for i, row := range r.Rows {
		if err := games.Yield(ctx); err != nil {
			return err
		}
		cells, isKept := row.Cells(), r.keep.Has(row.Line)
		label, weight := r.labelOf(cells), cells.At(r.weight)
		switch {
		case p.Tickets == "typed":
			_, weight = splitTickets(r.lineOf(cells))
		case p.Weight == "typed":
			label, weight = splitCount(label)
		case p.Tickets != "" && slices.Contains(r.label, r.weight):
			label = ""
		}
		sum, _ := weightOf(lo.Ternary(p.Tickets == "", weight, "0"))
		doubt := r.doubtOf(i, label, uint64(sum), refunded[label])
		isTotal := doubt == likeTotal && (uint64(sum) == r.total || r.weight < 0 || r.faults != nil)
		isTitle := i < r.first && cells.Filled() < r.header.Filled() || slices.Equal(cells, r.header) && doubt == ""
		isEntered, isSkipped, cause := false, r.skip.Has(row.Line), ""
		switch {
		case i == r.first-1 && (doubt == "" || isKept): // the header
		case isSkipped, (isTitle || isTotal) && (!isKept || r.wish.Keep == "all"):
			left.Add(row.Line, row.Line)
		case doubt != "" && !isKept:
			isSkipped, cause = true, doubt
			if len(r.asked) < mostAsked {
				r.ask("Line %d, %s, %s. Keep it or leave it out.", row.Line, sheet.Quote(cells.String()), doubt)
			}
		default:
			isEntered, cause = true, r.addRow(row, label, weight)
			if r.weight >= 0 && weight == "" && p.Tickets == "" {
				unweighted.Add(row.Line, row.Line)
			}
		}
		if isSkipped {
			skip.Add(row.Line, row.Line)
		}
		r.excerpt.Show(row.Line, cells, !isEntered, cause)
	}
	p.Skip = skip.String()
	if left != nil {
		r.warn("Line %.200s is left out, as a title, a header or a total, or as you asked.", left)
	}
	if unweighted != nil {
		r.warn("No weight is given on line %.200s, which counts as 1.", unweighted)
	}
	return nil
}

// addRow enters the names of a row, or says why it cannot.
func (r *reading) addRow(row sheet.Row, label, weight string) (cause string) {
	labels := []string{label}
	if r.excerpt.Proposal.Label == "each" {
		labels = lo.Compact(strings.Split(row.Text, "\t"))
	}
	if len(r.header) > 1 && r.Name == "" && len(row.Cells()) > r.Rows[r.first-1].Width {
		cause = fmt.Sprintf("it has more cells than the list has columns; put quotes around a name with %q in it", r.Separator)
	}
	if r.wish.forMembers && len(labels) == 1 {
		cause = cmp.Or(cause, longNameFault(nameIn(label)))
	}
	add := r.add
	if r.excerpt.Proposal.Tickets != "" {
		add, cause = r.addTickets, cmp.Or(cause, thousandsFault(weight))
	}
	for i := 0; i < len(labels) && cause == ""; i++ {
		cause = add(row.Line, labels[i], weight)
	}
	if cause != "" {
		r.fault("Line", row.Line, cause)
	}
	return cause
}

const likeTotal = "looks like a total, but is not that of the weights above it"

// doubtOf says why a row may not be an entrant, or is empty. It must be called for each row in turn.
func (r *reading) doubtOf(i int, label string, weight uint64, isRefunded bool) string {
	cells, isLast := r.Rows[i].Cells(), i == len(r.Rows)-1
	if i >= r.first && r.label != nil && len(cells) > 1 && !slices.Equal(cells, r.header) && !r.keep.Has(r.Rows[i].Line) {
		heading := roles[sheet.Key(cells.At(r.label[0]))]
		r.pastTable = r.pastTable || heading == fullName || heading == firstName
	}
	switch {
	case r.wish.Header == nil && r.mayBeHeader(i, cells):
		return "could be a header or an entrant"
	case slices.Equal(cells, r.header):
		return ""
	case i < r.first || r.pastTable:
		return "is outside the table of entrants"
	case r.excerpt.Proposal.Tickets != "" && label == "" && slices.Contains(r.label, r.weight):
		return ""
	case r.excerpt.Proposal.Tickets != "" && label == "":
		return "has no name, so its tickets may not have been sold"
	case r.excerpt.Proposal.Tickets != "" && (unsoldMark.MatchString(label) || roleOf(label) == total):
		return "may not be of sold tickets"
	case isLast && i > r.first && r.label != nil && isTotal(cells, label):
		return likeTotal
	case r.addsUp(label, weight, isLast):
		r.subtotalled = r.total
		return "adds up the weights above it, and could be a total"
	case kindOf(label) == ranges:
		return "is a range of tickets, which would be one entrant"
	case !r.wish.forMembers && hasLetteredRange(label):
		return "has a range of tickets with letters, which would be one entrant; write it in digits alone, or put each ticket on a line of its own"
	case !r.wish.forMembers && r.isLoneNumber(r.lineOf(cells)):
		return "would be the only entrant; if it is a number of tickets, write their range, as in 1-500"
	case placeholder.MatchString(label):
		return "has no name"
	case r.mayBeNote(i, cells, label):
		return "could be a title or a note"
	case isRefunded || r.isWithdrawn(cells):
		return "seems to be refunded, cancelled or not paid"
	}
	for _, s := range r.statuses {
		if cell := cells.At(s.column); cell != s.usual && cell != "" {
			return fmt.Sprintf("differs from most rows in %s, which could mean that it does not count", r.header.Name(s.column))
		}
	}
	return ""
}

// isLoneNumber holds for a label that begins with a number, in a list that has no other row and no ticket numbers.
func (r *reading) isLoneNumber(label string) bool {
	isNumbered := stubLabel.MatchString(label) || leadingNumber.MatchString(label)
	return len(r.Rows) == r.first+1 && r.excerpt.Proposal.Tickets == "" && isNumbered
}

// mayBeHeader holds for a header that could be an entrant, and for a first entrant that is unlike the rest.
func (r *reading) mayBeHeader(i int, cells sheet.Cells) bool {
	if r.header != nil {
		return i == r.first-1 && mayBeEntrant(cells) && !slices.ContainsFunc(cells, r.isWished)
	}
	return i == 0 && len(r.Rows) > 1 && (kindOf(cells.At(r.weight)) == text || standsOut(cells.At(0), lo.Slice(r.cellsOf(0), 1, 6)))
}

// addsUp reports whether a row's weight is the sum of all the rows above it, or of those since the last such row.
// Small weights add up by chance, so the label must stand out too, unless the row ends a longer list.
func (r *reading) addsUp(label string, weight uint64, isLast bool) bool {
	n := len(r.Entrants)
	if n < 2 || weight <= uint64(r.Entrants[n-1].Weight) || weight != r.total && weight != r.total-r.subtotalled {
		return false
	}
	return isLast && n > 2 || standsOut(label, []string{r.Entrants[n-2].Label, r.Entrants[n-1].Label})
}

// standsOut reports whether a label has a trait of headings and totals that none of its neighbours has.
func standsOut(label string, neighbours []string) bool {
	return len(neighbours) > 1 && slices.ContainsFunc(headingTraits, func(trait *regexp.Regexp) bool {
		return trait.MatchString(label) && !slices.ContainsFunc(neighbours, trait.MatchString)
	})
}

// mayBeNote holds for a row with nothing but a label, which is written or placed unlike those in the middle of the list.
func (r *reading) mayBeNote(i int, cells sheet.Cells, label string) bool {
	if r.label != nil && cells.Filled() > len(r.label) {
		return false
	}
	last, middle := len(r.Rows)-1, len(r.sample)/2
	isOdd := func(mark *regexp.Regexp) bool {
		hasMark := func(row int) bool { return row >= 0 && mark.MatchString(nameIn(r.labelOf(r.sample[row]))) }
		return mark.MatchString(nameIn(label)) && (!hasMark(middle) || !hasMark(middle-1))
	}
	gapAfter := func(row int) bool { return r.Rows[row+1].Line > r.Rows[row].Line+1 }
	isApart := last-r.first > 2 && (i == 0 && gapAfter(0) && !gapAfter(1) || i == last && gapAfter(last-1) && !gapAfter(last-2))
	isAtEnd := i < r.first+3 || i > last-3
	lacksSeparators := r.header.Filled() > max(len(r.label), 1) && r.Name == "" && r.Rows[i].Width == 1
	return isApart || isOdd(noteMark) || isAtEnd && (lacksSeparators || isOdd(titleMark))
}

// isTotal holds for a row with nothing but numbers, beside at most a word for a total.
func isTotal(cells sheet.Cells, label string) bool {
	words := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return kindOf(cell) == empty || kindOf(cell) > yesOrNo })
	return len(words) == 0 && label == "" || len(words) == 1 && roleOf(words[0]) == total && cells.Filled() > 1
}

// isWithdrawn reports whether a cell says that the row's order does not stand. Of a name, only a remark in brackets can say so.
func (r *reading) isWithdrawn(cells sheet.Cells) bool {
	const longestStatus = 60
	for column, cell := range cells {
		heading, isNo := r.header.At(column), noWords.MatchString(cell)
		if slices.Contains(r.label, column) || r.label == nil && column == 0 {
			_, cell, _ = strings.Cut(cell, "(")
			heading = ""
		}
		switch {
		case cell == "", len(cell) > longestStatus, column == r.weight, strings.Contains(cell, "@"):
		case withdrawn.MatchString(heading) && (isNo || strings.Trim(cell, "0.,$€£ -") == ""):
		case withdrawn.MatchString(heading), withdrawn.MatchString(cell), isNo && standing.MatchString(heading):
			return true
		case negative.MatchString(cell) && !deduction.MatchString(heading):
			return true
		}
	}
	return false
}

// settleRepeats asks whether the rows of one name in a table are one person. In a plain list, a name is repeated for another chance.
func (r *reading) settleRepeats() {
	repeats, p := repeatsIn(r.Entrants), &r.excerpt.Proposal
	for i := range r.Entrants {
		r.Entrants[i].Namesake = p.Repeats == "separate"
	}
	if p.Tickets != "" { // a buyer has a stub for each ticket
		return
	}
	if len(repeats) > 0 && p.Repeats == "" && r.label != nil && len(r.kinds) > len(r.label) {
		r.ask("%s is on lines %d and %d. Say whether the rows of one name are one person.", sheet.Quote(repeats[0][0].Label), repeats[0][0].Line, repeats[0][1].Line)
		p.Repeats = lo.Ternary(r.weight >= 0, "add", "once")
	}
	if p.Repeats == "add" || p.Repeats == "once" {
		r.Entrants = lo.Map(byLabel(r.Entrants), func(same []Entrant, _ int) Entrant {
			if p.Repeats == "add" {
				same[0].Weight = lo.SumBy(same, func(e Entrant) uint32 { return e.Weight })
			}
			return same[0]
		})
		r.total = lo.SumBy(r.Entrants, func(e Entrant) uint64 { return uint64(e.Weight) })
	}
}
