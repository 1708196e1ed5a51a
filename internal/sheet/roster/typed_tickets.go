package roster

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/internal/sheet"
)

// typedNumbers are ticket numbers as they are typed beside a name: "101", "#1-#5, 9" or "tickets 1 to 5 and 9".
const typedNumbers = `(?:(?:tickets?|stubs?|nos?\.?) ?)?[#№]? ?\d+(?:(?:[-–—,;&#№ ]|\band\b|\bto\b)+\d+)*`

var (
	ticketsAfterName  = regexp.MustCompile(`(?i)^(.*?\pL\pM*[.)]?)[ ,;:=(\[–—-]+(` + typedNumbers + `)[)\].]?$`)
	ticketsBeforeName = regexp.MustCompile(`(?i)^\(?(` + typedNumbers + `)[ ,;:=.)–—-]+(\pL.*)$`)
	onlyTickets       = regexp.MustCompile(`(?i)^(` + typedNumbers + `)[ ,;:=.)–—-]*$`)
	dialledNumber     = regexp.MustCompile(`^0[1-9]\d{1,3}[ -]\d{3,4}[ -]?\d{3,4}$`)
	// letteredStub is such as "A1 Ana".
	letteredStub = regexp.MustCompile(`^#?\p{Lu}{1,2}-?\d+[ ,;:=.)–—-]+\pL`)
	// listDash is a bullet that cannot be a ticket's number.
	listDash = regexp.MustCompile(`^[-*•·] +`)
)

// splitTickets takes typed ticket numbers off a line. Either part may be empty.
func splitTickets(line string) (name, tickets string) {
	line = listDash.ReplaceAllString(line, "")
	if !strings.ContainsAny(line, "0123456789") {
		return line, ""
	}
	if match := onlyTickets.FindStringSubmatch(line); match != nil {
		return "", match[1]
	}
	if match := ticketsBeforeName.FindStringSubmatch(line); match != nil {
		return match[2], match[1]
	}
	if match := ticketsAfterName.FindStringSubmatch(line); match != nil {
		return match[1], match[2]
	}
	return line, ""
}

// stub is a line that has a name and ticket numbers.
type stub struct {
	line, name string
	tickets    Tickets
	// mayBeCount is set if its one number could be a count of chances.
	mayBeCount bool
}

// stubIn reads a row whose numbers share a cell with the name, or spill over the cells after it. Plain numbers in
// columns of their own are left to the search for columns.
func (r *reading) stubIn(cells sheet.Cells, _ int) (stub, bool) {
	line := r.lineOf(cells)
	name, typed := splitTickets(line)
	isPhone := longNumber.MatchString(typed) || dialledNumber.MatchString(typed)
	if name == "" || typed == "" || isPhone || roleOf(name) == weights || hasOwnCells(cells, typed) && !r.isRagged() {
		return stub{}, false
	}
	tickets, cause := readTickets(typed)
	counted, _ := splitCount(listDash.ReplaceAllString(line, ""))
	hasUnit := counted != line && len(counted) < len(name) // as in "3 x Ana"
	mayBeCount := counted == name && len(tickets) == 1 && isNumber(typed)
	return stub{line, name, tickets, mayBeCount}, cause == "" && !hasUnit
}

// hasOwnCells reports whether typed numbers, with no word or sign before them, fill whole cells of a row.
func hasOwnCells(cells sheet.Cells, typed string) bool {
	whole := lo.Filter(cells, func(cell string, _ int) bool { return strings.Contains(typed, cell) })
	return leadingNumber.MatchString(typed) && sheet.Fold(strings.Join(whole, "")) == sheet.Fold(typed)
}

// isRagged reports whether the first lines of a list without a header have different numbers of cells, as when each buyer's tickets follow the name.
func (r *reading) isRagged() bool {
	widths := lo.Map(r.sample, func(cells sheet.Cells, _ int) int { return len(cells) })
	return r.header == nil && slices.Max(widths) > 2 && len(lo.Uniq(lo.Without(widths, 1))) > 1
}

// askAboutTypedTickets asks, and reports true, if a list seems to have ticket numbers typed beside its names.
func (r *reading) askAboutTypedTickets() bool {
	stubs := lo.FilterMap(r.sample, r.stubIn)
	if len(stubs) == 0 {
		return false
	}
	firsts := lo.Map(stubs, func(s stub, _ int) int64 { return s.tickets[0] })
	isSerial := len(lo.Uniq(firsts)) == len(firsts) && (slices.Min(firsts) >= 100 || len(firsts) > 2 && slices.Equal(firsts, lo.RangeFrom(firsts[0], len(firsts))))
	switch {
	case slices.ContainsFunc(stubs, func(s stub) bool { return len(s.tickets) > 1 }):
	case 2*len(stubs) <= len(r.sample),
		len(stubs) > 1 && lo.EveryBy(stubs, func(s stub) bool { return s.name == stubs[0].name }), // as in "Table 1" and "Table 2"
		countsLinesOff(stubs),
		!isSerial && lo.EveryBy(stubs, func(s stub) bool { return s.mayBeCount }):
		return false
	}
	r.ask("There seem to be ticket numbers beside the names, as in %s. Say whether they are. The draw would call them, and they would be public.", sheet.Quote(stubs[0].line))
	return true
}

// countsLinesOff holds for a list that is numbered "1.", "2." and so on, or "1." throughout.
func countsLinesOff(stubs []stub) bool {
	for i, s := range stubs {
		if !bullet.MatchString(s.line) || !strings.HasPrefix(s.line, fmt.Sprint(s.tickets[0])) || s.tickets[0] != 1 && s.tickets[0] != int64(i+1) {
			return false
		}
	}
	return true
}
