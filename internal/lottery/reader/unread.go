package reader

import (
	"fmt"
	"strings"

	"github.com/baize/baize/internal/lottery/results"
)

const (
	maxUnreadListed = 20
	// maxListBytes keeps a refusal short enough to read.
	maxListBytes = 1200
)

// unreadRows counts the rows that look like draws and could not be read, and keeps the first few.
type unreadRows struct {
	first []unreadRow
	count int
}

type unreadRow struct {
	at    place
	cause error
	// text is the start of the row, quoted.
	text string
}

func (u *unreadRows) add(at place, r row, cause error) {
	if u.count++; len(u.first) < maxUnreadListed {
		u.first = append(u.first, unreadRow{at, cause, quote(r.text())})
	}
}

func (u *unreadRows) addAll(more unreadRows) {
	u.count += more.count
	u.first = append(u.first, more.first[:min(len(more.first), maxUnreadListed-len(u.first))]...)
}

func (u *unreadRows) report(name string) results.Unread {
	report := results.Unread{Count: u.count}
	for _, r := range u.first {
		report.Rows = append(report.Rows, results.UnreadRow{Source: sourceOf(name, r.at.sheet), Line: r.at.line, Cause: fmt.Sprintf("%v: %s", r.cause, r.text)})
	}
	return report
}

// refusal gives the first row in full, then the count and the other rows, then any advice.
func (u *unreadRows) refusal(advice string) error {
	var others strings.Builder
	first := u.first[0]
	if u.count > 1 {
		fmt.Fprintf(&others, ". %d rows cannot be read", u.count)
	}
	listed, joint := 1, ". The next: "
	for ; listed < len(u.first) && others.Len() < maxListBytes; listed++ {
		r := u.first[listed]
		switch {
		case !u.repeatsCause(listed):
			fmt.Fprintf(&others, "%s%s: %s", joint, r.at, r.cause)
		case u.repeatsCause(listed - 1):
			fmt.Fprintf(&others, ", %s", r.at)
		case listed == 1:
			fmt.Fprintf(&others, ". The same holds for %s", r.at)
		default:
			fmt.Fprintf(&others, "%slikewise %s", joint, r.at)
		}
		joint = "; "
	}
	if listed < u.count {
		fmt.Fprintf(&others, "; and %d more", u.count-listed)
	}
	return &rowError{first.at, fmt.Errorf("%w: %s%s%s", first.cause, first.text, others.String(), advice)}
}

// repeatsCause reports whether a listed row has the cause of the one before it.
func (u *unreadRows) repeatsCause(i int) bool {
	return i > 0 && u.first[i].cause.Error() == u.first[i-1].cause.Error()
}

func sourceOf(name, sheet string) string {
	if sheet == "" {
		return name
	}
	return fmt.Sprintf("%s, sheet %s", name, quote(sheet))
}
