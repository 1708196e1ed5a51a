package roster

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/internal/sheet"
)

// Tickets are the numbers of sold tickets, in rising order.
type Tickets []int64

var (
	// ticketNoise is all that may stand between two numbers or ranges.
	ticketNoise = regexp.MustCompile(`(?i)\b(?:tickets?|stubs?|numbers?|nos?\b\.?|and|sold|from)|\.(?:\s|$|00?$)|[#№,;:&()"]`)
	ticketDash  = regexp.MustCompile(`(?i)\s*(?:[-–—−‑]|\.\.+|\bto\b|\bthrough\b|\bthru\b)\s*(?:(?:tickets?|stubs?|numbers?|nos?\b\.?|[#№])\s*)*`)
	exception   = regexp.MustCompile(`(?i)\b(?:except(?: for)?|excluding|but not|not sold|not|without|minus|apart from|unsold)\b`)
	// plainRuns is a text once its noise is out. Twelve digits are exact in a browser too.
	plainRuns  = regexp.MustCompile(`^\s*\d{1,12}(-\d{1,12})?(\s+\d{1,12}(-\d{1,12})?)*\s*$`)
	rangesCell = regexp.MustCompile(`^#?\d+( ?[-–] ?#?\d+)?([,; ]+#?\d+( ?[-–] ?#?\d+)?)*[,; (]*$`)
	// thousands is a range that seems to end in a number such as 2,500.
	thousands = regexp.MustCompile(`-\s*[1-9]\d?(?:,\d{3}| 000)(?:[^-\d]|$)`)
	// stubLabel is a label that is nothing but a ticket's number.
	stubLabel = regexp.MustCompile(`(?i)^(?:ticket|stub|no\.?)? ?#?(\d{1,6})$`)
	// groupedNumber is a whole text that may be one number, such as 2,500.
	groupedNumber = regexp.MustCompile(`^\D*[1-9]\d?[, ]\d{3}\D*$`)
	// letteredRange is such as A1-A100. Its groups are the letters at each end.
	letteredRange = regexp.MustCompile(`(?:^|[ ,;:(])(\pL{1,2})-?\d+ ?(?:[-–—]|to) ?(\pL{0,2})-?\d+(?:$|[ ,;.)])`)
)

// ticketRuns gives the runs such as "1-500" in a text, and those after a word such as "except". It reports false for any other text.
func ticketRuns(text string) (sold, unsold []string, ok bool) {
	parts := exception.Split(ticketDash.ReplaceAllString(latinDigits(text), "-"), 2)
	for i := range parts {
		parts[i] = ticketNoise.ReplaceAllString(exception.ReplaceAllString(parts[i], " "), " ")
		if !plainRuns.MatchString(parts[i]) {
			return nil, nil, false
		}
	}
	return strings.Fields(parts[0]), strings.Fields(lo.NthOrEmpty(parts, 1)), true
}

// isTicketRanges holds for a cell that plainly names several tickets, and so is no time, date or telephone number.
func isTicketRanges(cell string) bool {
	sold, _, ok := ticketRuns(cell)
	return ok && rangesCell.MatchString(exception.Split(cell, 2)[0]) && !phoneNumber.MatchString(cell) &&
		(len(sold) > 1 || strings.Contains(sold[0], "-")) && !slices.ContainsFunc(sold, runsBackwards)
}

func endsOf(run string) (first, last int64) {
	from, to, _ := strings.Cut(run, "-")
	first, _ = strconv.ParseInt(from, 10, 64) // plainRuns has checked both
	last, _ = strconv.ParseInt(cmp.Or(to, from), 10, 64)
	return first, last
}

func runsBackwards(run string) bool {
	first, last := endsOf(run)
	return last < first
}

const tooManyTickets = "the list passes 100,000 tickets, which is the limit"

func expand(runs []string) (numbers Tickets, cause string) {
	for _, run := range runs {
		first, last := endsOf(run)
		switch {
		case last < first:
			return nil, fmt.Sprintf("the range %s runs backwards; write both its ends in full", run)
		case int64(len(numbers))+last-first >= MaxEntrants:
			return nil, tooManyTickets
		}
		numbers = append(numbers, lo.RangeFrom(first, int(last-first+1))...)
	}
	slices.Sort(numbers)
	return numbers, ""
}

// readTickets reads a text such as "101-105,110" or "1-500, except 17 and 230-240", or says why it cannot.
func readTickets(text string) (_ Tickets, cause string) {
	if text == "" {
		return nil, "it has no ticket number"
	}
	soldRuns, unsoldRuns, ok := ticketRuns(text)
	if !ok {
		return nil, fmt.Sprintf("%s does not name tickets; write their numbers in digits, as in 101-105, 110", sheet.Quote(text))
	}
	sold, cause := expand(soldRuns)
	unsold, unsoldCause := expand(unsoldRuns)
	if cause = cmp.Or(cause, unsoldCause); cause != "" {
		return nil, cause
	}
	if strays := lo.Without(unsold, sold...); len(strays) > 0 {
		return nil, fmt.Sprintf("ticket %d is excepted, but is not among the tickets", strays[0])
	}
	if sold = lo.Without(sold, unsold...); len(sold) == 0 {
		return nil, "every ticket is excepted"
	}
	return sold, ""
}

// addTickets takes an entrant who holds tickets, or says why not. The label may be empty.
func (l *List) addTickets(line int, label, text string) (cause string) {
	label = sheet.Tidy(label)
	if len(l.soldOn) > MaxEntrants { // so that a long list of wide ranges costs little
		return tooManyTickets
	}
	tickets, cause := readTickets(text)
	if label != "" {
		cause = cmp.Or(labelFault(label), cause)
	}
	if l.soldOn == nil {
		l.soldOn = map[int64]int{}
	}
	for _, number := range tickets {
		if earlier, sold := l.soldOn[number]; sold {
			return fmt.Sprintf("ticket %d is sold twice, here and in row %d", number, earlier)
		}
		l.soldOn[number] = line
	}
	if len(l.soldOn) > MaxEntrants {
		return tooManyTickets
	}
	if cause == "" {
		l.Entrants = append(l.Entrants, Entrant{Label: label, Weight: uint32(len(tickets)), Line: line, Tickets: tickets, Sold: tickets.String()})
		l.total += uint64(len(tickets))
	}
	return cause
}

func (t Tickets) String() string {
	var runs sheet.Lines
	for _, number := range t {
		runs.Add(int(number), int(number))
	}
	return runs.String()
}

// fromRanges reads a text that names ranges of tickets, or has a line of single ones, and nothing else. It reports false for any other.
func fromRanges(text string) (_ List, isRanges bool, _ error) {
	isOneLine := !strings.ContainsAny(strings.TrimSpace(text), "\r\n")
	text = strings.Join(strings.Fields(text), " ")
	sold, _, ok := ticketRuns(text)
	hasRange := slices.ContainsFunc(sold, func(run string) bool { return strings.Contains(run, "-") && !phoneNumber.MatchString(run) })
	if isRanges = hasRange || isOneLine && len(sold) > 1 && !groupedNumber.MatchString(text); !ok || !isRanges {
		return List{}, false, nil
	}
	list := List{reading: "These are ticket numbers without names, so each ticket counts as a person."}
	if cause := cmp.Or(thousandsFault(text), list.addTickets(1, "", text)); cause != "" {
		list.fault("Line", 1, strings.TrimSuffix(cause, ", here and in row 1"))
	}
	return list, true, list.refusal()
}

// thousandsFault refuses a typed number or range that can be read two ways.
func thousandsFault(text string) string {
	if found := cmp.Or(thousands.FindString(ticketDash.ReplaceAllString(text, "-")), groupedNumber.FindString(text)); found != "" {
		return fmt.Sprintf("%q can be read as one number or as two; write thousands in digits alone, and put a space after a comma", strings.Trim(found, "-, "))
	}
	return ""
}

// hasLetteredRange reports whether a text names a range of tickets such as A1-A100 or A1-100.
func hasLetteredRange(text string) bool {
	if !strings.ContainsAny(text, "0123456789") {
		return false
	}
	ends := letteredRange.FindStringSubmatch(text)
	return ends != nil && (ends[2] == "" || strings.EqualFold(ends[1], ends[2]))
}

// takeLabelsAsTickets has the draw call the numbers of a list whose labels are all different ticket numbers.
func (l *List) takeLabelsAsTickets() bool {
	var stubs List
	for _, entrant := range l.Entrants {
		match := stubLabel.FindStringSubmatch(entrant.Label)
		if match == nil || entrant.Weight > 1 || stubs.addTickets(entrant.Line, entrant.Label, match[1]) != "" {
			return false
		}
	}
	l.Entrants = stubs.Entrants
	return len(l.Entrants) > 0
}
