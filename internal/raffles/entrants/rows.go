package entrants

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
	bullet       = regexp.MustCompile(`^([-*•·]|\d{1,6}[.)]) +`)
	severalNames = regexp.MustCompile(`.\t.+\t[^\t]{3,}[^.\t]$|.\t.+\t[^JS]\pL\pL?$|^\S+ [^\t]+\t\S+ \S+$`)
	// withdrawn is a status under which an order does not stand, and standing a heading under which No says so.
	withdrawn = regexp.MustCompile(`(?i)refund|cancel|\bvoid|declin|denied|\bfail|unpaid|not (paid|attending|going)|chargeback|revers|pending|withdr|abandon|expired|waitlist|storn|rembours|reembols|annul`)
	standing  = regexp.MustCompile(`(?i)paid|attending|confirm|eligible`)
	negative  = regexp.MustCompile(`^([-−] ?[$€£]?|[$€£] ?-|\([$€£]?)\d[\d,.]*\)?( ?\S{1,3})?$`)
	// noteMark is that of a title or a note anywhere in a list, and titleMark at either end of it.
	noteMark  = regexp.MustCompile(`^[*#(\[=~†-]|^//|[:?!]$|: `)
	titleMark = regexp.MustCompile(`\d| (\p{Ll}{4,}|in|on|at|by|for|to|the|of|is|are)\b|(?i:\b(raffle|draw|list|total|members|entrants|entries|attendees|participants|volunteers|guests|people|thanks|luck)\b)`)
)

// labelOf gives a row's label as it is written, without the bullet of a list that has them.
func (r *reading) labelOf(cells sheet.Cells) string {
	label := strings.Join(lo.Compact(cells), cmp.Or(map[rune]string{',': ", ", ';': "; "}[r.Separator], " "))
	if r.label != nil {
		label = sheet.Cells(lo.Map(r.label, func(column, _ int) string { return cells.At(column) })).String()
	}
	if bullet.MatchString(r.sample[len(r.sample)/2].At(0)) {
		return bullet.ReplaceAllString(label, "")
	}
	return label
}

// readRows makes entrants of the rows, and asks about each that may not be one.
func (r *reading) readRows(ctx context.Context) error {
	var unweighted, left sheet.Lines
	refunded := map[string]bool{}
	for _, row := range r.Rows[r.first:] {
		if cells := row.Cells(); strings.ContainsAny(row.Text, "-−(") && r.isWithdrawn(cells) && slices.ContainsFunc(cells, negative.MatchString) {
			refunded[r.labelOf(cells)] = true
		}
	}
	for i, row := range r.Rows {
		if err := games.Yield(ctx); err != nil {
			return err
		}
		cells, p := row.Cells(), r.excerpt.Proposal
		label, weight := r.labelOf(cells), cells.At(r.weight)
		if p.Tickets != "" {
			weight = countTickets(weight)
		} else if p.Weight == "typed" {
			label, weight = splitCount(label)
		}
		doubt := r.doubtOf(i, cells, label, refunded[label])
		sum, _ := weightOf(weight)
		isTotal := doubt == likeTotal && (uint64(sum) == r.total || r.weight < 0 || r.faults != nil)
		isTitle := i < r.first && cells.Filled() < r.header.Filled() || slices.Equal(cells, r.header) && doubt == ""
		switch isKept := r.keep.Has(row.Line); {
		case i == r.first-1 && (doubt == "" || isKept):
		case r.skip.Has(row.Line) || (isTitle || isTotal) && (!isKept || r.wish.Keep == "all"):
			left.Add(row.Line, row.Line)
		case doubt != "" && !isKept:
			if r.doubts[row.Line] = doubt; len(r.doubts) <= 3 {
				r.ask("Line %d, %s, %s. Keep it or leave it out.", row.Line, sheet.Quote(cells.String()), doubt)
			}
		default:
			if r.addRow(row, label, weight); r.weight >= 0 && weight == "" {
				unweighted.Add(row.Line, row.Line)
			}
		}
	}
	if left != nil {
		r.warn("Line %.200s is left out, as a title, a header or a total, or as you asked.", left)
	}
	if unweighted != nil {
		r.warn("No weight is given on line %.200s, which counts as 1.", unweighted)
	}
	return nil
}

func (r *reading) addRow(row sheet.Row, label, weight string) {
	r.entered.Add(row.Line, row.Line)
	labels, cause := []string{label}, ""
	if r.excerpt.Proposal.Label == "each" {
		labels = strings.FieldsFunc(row.Text, func(c rune) bool { return c == '\t' })
	}
	if len(r.header) > 1 && r.Name == "" && len(row.Cells()) > r.Rows[r.first-1].Width {
		cause = fmt.Sprintf("it has more cells than the list has columns; put quotes around a name with %q in it", r.Separator)
	}
	for i := 0; i < len(labels) && cause == ""; i++ {
		cause = r.add(row.Line, labels[i], weight)
	}
	if cause != "" {
		r.fault("Line", row.Line, cause)
		r.badRows[row.Line] = cause
	}
}

const likeTotal = "looks like a total, but is not that of the weights above it"

// doubtOf says why a row may not be an entrant, or is empty.
func (r *reading) doubtOf(i int, cells sheet.Cells, label string, isRefunded bool) string {
	first, last := r.first, len(r.Rows)-1
	isApart := func(row, next, afterNext int) bool {
		gap := func(a, b int) int { return max(r.Rows[a].Line-r.Rows[b].Line, r.Rows[b].Line-r.Rows[a].Line) }
		return i == row && last-first > 2 && gap(row, next) > 1 && gap(next, afterNext) == 1
	}
	isOdd := func(mark *regexp.Regexp) bool {
		middle := len(r.sample) / 2
		return mark.MatchString(label) && (middle < 1 || !mark.MatchString(r.labelOf(r.sample[middle])) || !mark.MatchString(r.labelOf(r.sample[middle-1])))
	}
	// A row that fills in the table's other columns is of the table, whatever its name is like.
	isBare, isEnd := r.label == nil || cells.Filled() <= len(r.label), i < first+3 || i > last-3
	isHeader := i >= first && r.label != nil && len(cells) > 1 && !slices.Equal(cells, r.header) && slices.Contains([]role{fullName, firstName}, roles[keyOf(cells.At(r.label[0]))])
	switch r.pastTable = r.pastTable || isHeader && !r.keep.Has(r.Rows[i].Line); {
	case i == first-1 && r.wish.Header == nil && mayBeEntrant(cells) && !slices.ContainsFunc(cells, r.isWished),
		i == 0 && r.header == nil && r.wish.Header == nil && last > 0 && (kindOf(cells.At(r.weight)) == text || isOneWordAboveNames(r.sample)):
		return "could be a header or an entrant"
	case slices.Equal(cells, r.header):
	case i < first || r.pastTable:
		return "is outside the table of entrants"
	case i == last && i > first && r.label != nil && isTotal(cells, label):
		return likeTotal
	case kindOf(label) == ranges:
		return "is a range of tickets, which would be one entrant"
	case isBare && (isOdd(noteMark) || isEnd && isOdd(titleMark) || first == 0 && isApart(0, 1, 2) || isApart(last, last-1, last-2)),
		isBare && isEnd && r.header.Filled() > max(len(r.label), 1) && r.Name == "" && r.Rows[i].Width == 1:
		return "could be a title or a note"
	case isRefunded || r.isWithdrawn(cells):
		return "seems to be refunded, cancelled or not paid"
	}
	return ""
}

func isOneWordAboveNames(rows []sheet.Cells) bool {
	isOneWord := func(cells sheet.Cells) bool { return !strings.Contains(cells.At(0), " ") }
	return len(rows) > 2 && isOneWord(rows[0]) && !slices.ContainsFunc(rows[1:min(len(rows), 6)], isOneWord)
}

// isTotal holds for a row with nothing but numbers, beside at most a word for a total.
func isTotal(cells sheet.Cells, label string) bool {
	words := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return kindOf(cell) == empty || kindOf(cell) > yesOrNo })
	return len(words) == 0 && label == "" || len(words) == 1 && roleOf(words[0]) == total && cells.Filled() > 1
}

func (r *reading) isWithdrawn(cells sheet.Cells) bool {
	const longestStatus = 60
	for column, cell := range cells {
		switch heading, isNo := r.header.At(column), noWords.MatchString(cell); {
		case cell == "" || len(cell) > longestStatus || slices.Contains(r.label, column) || column == r.weight || strings.Contains(cell, "@") || r.label == nil && !strings.Contains(cell, "(") && column == 0:
		case (isNo || strings.Trim(cell, "0.,$€£ -") == "") && withdrawn.MatchString(heading):
		case withdrawn.MatchString(heading), withdrawn.MatchString(cell), isNo && standing.MatchString(heading),
			negative.MatchString(cell) && !strings.Contains(keyOf(heading), "fee") && !strings.Contains(keyOf(heading), "discount"):
			return true
		}
	}
	return false
}

// settleRepeats asks whether the rows of one name in a table are one person. In a plain list, a name is repeated for another chance.
func (r *reading) settleRepeats() {
	repeats, p := repeatsIn(r.Entrants), &r.excerpt.Proposal
	if len(repeats) > 0 && p.Repeats == "" && r.label != nil && len(r.kinds) > len(r.label) {
		r.ask("%s is on lines %d and %d. Say whether the rows of one name are one person.", sheet.Quote(repeats[0][0].Label), repeats[0][0].Line, repeats[0][1].Line)
		p.Repeats = lo.Ternary(r.weight >= 0, "add", "once")
	}
	if p.Repeats == "add" || p.Repeats == "once" {
		r.Entrants = lo.Map(byLabel(r.Entrants), func(same []Entrant, _ int) Entrant {
			return Entrant{same[0].Label, lo.SumBy(lo.Ternary(p.Repeats == "add", same, same[:1]), func(e Entrant) uint32 { return e.Weight }), same[0].Line}
		})
		r.total = lo.SumBy(r.Entrants, func(e Entrant) uint64 { return uint64(e.Weight) })
	}
}
