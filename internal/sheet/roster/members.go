package roster

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/sheet"
)

// MaxMembers is the most members in one list.
const MaxMembers = 5000

// ForMembers has a list read as a club's members, who have an id and no weight.
func (c Columns) ForMembers() Columns {
	c.Weight, c.Tickets, c.Repeats, c.forMembers = "none", "", "separate", true
	return c
}

var idHeading = regexp.MustCompile(`(?i)^((member|membership|outside|club|card)[ _-]?)?(id|no|nr|number|#)\.?$`)

// findIDs proposes the column of e-mail addresses, to which invitations can be sent, or else one of members' numbers.
func (r *reading) findIDs() string {
	addresses := slices.Concat(r.where(address, email, empty), r.where(unknown, email))
	if len(addresses) > 1 {
		r.ask("The e-mail addresses could be in %s. Choose the column by which each member is known.", r.header.Name(addresses...))
	}
	if column := lo.FirstOr(addresses, slices.IndexFunc(r.header, idHeading.MatchString)); column >= 0 {
		return fmt.Sprint(1 + column)
	}
	return "none"
}

// readIDs notes each row's id, and says in the excerpt where they are from.
func (r *reading) readIDs() {
	p := &r.excerpt.Proposal
	if p.ID = r.wish.ID; p.ID == "" {
		p.ID = r.findIDs()
	}
	names, _, _ := strings.Cut(r.reading, " Everyone has the same chance.")
	r.reading = names + " Each member is known by their name."
	columns, err := r.find(p.ID, "none")
	if err != nil {
		r.faults = append(r.faults, fmt.Sprintf("The list cannot be read: %v.", err))
	}
	if columns == nil {
		return
	}
	r.reading = names + " Each member is known by " + r.header.Name(columns[0]) + ", or by their name where that is empty."
	if columns[0] < len(r.excerpt.Roles) {
		r.excerpt.Roles[columns[0]] = cmp.Or(r.excerpt.Roles[columns[0]], "id")
	}
	r.ids = lo.SliceToMap(r.Rows, func(row sheet.Row) (int, string) { return row.Line, row.Cells().At(columns[0]) })
}

// Members returns the people of a list. Rows with one id and one name are one person, and two names may share an id.
// An e-mail address is never taken for a name, which other players would see.
func (l List) Members() (members []accounts.Newcomer, err error) {
	if len(l.Entrants) > MaxMembers {
		return nil, games.Invalid("invalid_entrants", "The list has %d members, and may have %d. Send it in parts.", len(l.Entrants), MaxMembers)
	}
	firstLine := map[string]int{}
	for _, row := range l.Entrants {
		member := accounts.Newcomer{OutsideID: cmp.Or(l.ids[row.Line], row.Label)}
		_, unfit := accounts.Clean("id", member.OutsideID, accounts.MaxOutsideID-accounts.MaxName-len(" <>"))
		if !slices.ContainsFunc(strings.Fields(row.Label), func(word string) bool { return kindOf(word) == email }) {
			var unfitName error
			member.Name, unfitName = accounts.Clean("name", row.Label, accounts.MaxName)
			unfit = cmp.Or(unfitName, unfit)
		}
		key := strings.ToLower(member.OutsideID + "\n" + member.Name)
		switch earlier := firstLine[key]; {
		case unfit != nil:
			l.fault("Line", row.Line, strings.TrimSuffix(unfit.Error(), "."))
		case earlier == 0:
			members, firstLine[key] = append(members, member), row.Line
		case member.OutsideID == member.Name:
			l.fault("Line", row.Line, fmt.Sprintf("%s is on line %d too; leave one out, or choose a column that tells them apart", sheet.Quote(row.Label), earlier))
		}
	}
	if err := l.refusal(); err != nil {
		l.excerpt.Cause = err.Error()
		return nil, &sheet.QuestionError{Refusal: err, Excerpt: l.excerpt}
	}
	return members, nil
}
