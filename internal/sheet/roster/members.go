package roster

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/samber/lo"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/sheet"
)

// MaxMembers is the most members in one list.
const MaxMembers = 5000

// Member is one person on a club's list. They have at least a name or an address.
type Member struct {
	Name string
	// Number is from a column of ids that are not e-mail addresses.
	Number string
	Email  string
}

// IDs are what the list knows a member by, apart from their name.
func (m Member) IDs() []string { return lo.Compact([]string{m.Number, m.Email}) }

// String gives all that the list says of a member, which tells them from everyone else on it.
func (m Member) String() string {
	return strings.Join(lo.Compact([]string{m.Name, m.Number, m.Email}), ", ")
}

// StandInName makes "Zoe Maple" of zoe.maple7@example.org, for a member whose name the list does not give.
func (m Member) StandInName() string {
	local, _, _ := strings.Cut(m.Email, "@")
	local, _, _ = strings.Cut(local, "+")
	words := strings.FieldsFunc(local, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) && r != '\'' })
	name, _ := accounts.Clean("name", cases.Title(language.Und).String(strings.Join(words, " ")), accounts.MaxName) // empty if it is unfit
	return name
}

// ForMembers has a list read as a club's members, who have an id and no weight.
func (c Columns) ForMembers() Columns {
	c.Weight, c.Tickets, c.Repeats, c.forMembers = "none", "", "separate", true
	return c
}

var (
	emailAddress = regexp.MustCompile(`[^\s<>()\[\],;:"'@][^\s<>()\[\],;:"@]*@[^\s<>()\[\],;:"'@]+`)
	// A bare heading such as "No" stands over members' numbers in one list, and over a count of the rows in the next.
	memberNumberHeading = regexp.MustCompile(`(?i)^(member|membership|outside|club|card)[ _-]?(id|no|nr|number|#)\.?$`)
	bareNumberHeading   = regexp.MustCompile(`(?i)^(id|no|nr|number|#)\.?$`)
	countBeforeName     = regexp.MustCompile(`^\d{1,4} `)
	zeroFraction        = regexp.MustCompile(`^(\d+)[.,]00?$`)
	inMembersWords      = strings.NewReplacer("an entrant", "a member", "of entrants", "of members")
)

// AddressIn gives the first e-mail address in a text, in lower case.
func AddressIn(text string) string { return strings.ToLower(emailAddress.FindString(text)) }

// nameIn gives a label without its e-mail addresses, which other players must not see.
func nameIn(label string) string {
	if AddressIn(label) == "" {
		return label
	}
	return sheet.Tidy(strings.Trim(emailAddress.ReplaceAllString(label, ""), ` <>()[],;:"'-`))
}

// numberIn gives a member's number without the ".0" that some programs add, or nothing for a cell such as "n/a".
func numberIn(cell string) string {
	return zeroFraction.ReplaceAllString(placeholder.ReplaceAllString(cell, ""), "$1")
}

func longNameFault(name string) string {
	if size := utf8.RuneCountInString(name); size > accounts.MaxName {
		return fmt.Sprintf("the name %s has %d characters, and a member's may have %d; shorten it", sheet.Quote(name), size, accounts.MaxName)
	}
	return ""
}

// findIDs proposes the column of e-mail addresses, to which invitations can be sent, or else one of members' numbers.
func (r *reading) findIDs(addresses []int) string {
	if len(addresses) > 1 {
		r.ask("The e-mail addresses could be in %s. Choose the column by which each member is known.", r.header.Name(addresses...))
	}
	if column := lo.FirstOr(addresses, slices.IndexFunc(r.header, memberNumberHeading.MatchString)); column >= 0 {
		return fmt.Sprint(1 + column)
	}
	column := slices.IndexFunc(r.header, bareNumberHeading.MatchString)
	if column < 0 || r.kindIn(column) == empty {
		return "none"
	}
	numbers := lo.FilterMap(r.Rows[r.first:], func(row sheet.Row, _ int) (int, bool) {
		number, err := strconv.Atoi(strings.Trim(numberIn(row.Cells().At(column)), "#.)"))
		return number, err == nil
	})
	isRun := len(numbers) > 0 && lo.Max(numbers)-lo.Min(numbers) < len(numbers)
	if isRun && lo.Min(numbers) <= 1 {
		r.warn("The numbers in %s only count the rows, so they are not used. If they are the members' own, choose that column.", r.header.Name(column))
		return "none"
	}
	if len(numbers) > 0 {
		r.ask("The numbers in %s could be the members' own, or only count the rows. Choose them only if a member has the same one in every list.", r.header.Name(column))
	}
	return lo.Ternary(isRun, "none", fmt.Sprint(1+column))
}

// readIDs notes each row's number and address, and gives the sentence that says where they are from.
func (r *reading) readIDs() (source string) {
	p, addresses := &r.excerpt.Proposal, slices.Concat(r.where(address, email, empty), r.where(unknown, email))
	if p.ID = r.wish.ID; p.ID == "" {
		p.ID = r.findIDs(addresses)
	}
	columns, err := r.find(p.ID, "none")
	if err != nil {
		r.faults = append(r.faults, fmt.Sprintf("The list cannot be read: %v.", err))
	}
	source = "Each member is known by their name, or by an e-mail address that stands with it."
	if columns != nil {
		source = "Each member is known by " + r.header.Name(columns[0]) + ", or by their name where that is empty."
		if columns[0] < len(r.excerpt.Roles) {
			r.excerpt.Roles[columns[0]] = cmp.Or(r.excerpt.Roles[columns[0]], "id")
		}
		if r.kindIn(columns[0]) == email {
			r.noteIDs(-1, columns[0])
		} else {
			r.noteIDs(columns[0], lo.FirstOr(addresses, -1))
		}
	}
	r.askAboutNames()
	for i, question := range r.asked {
		r.asked[i] = inMembersWords.Replace(question)
	}
	return source
}

// askAboutNames asks where the names are only a guess, since a member who is made cannot be unmade.
func (r *reading) askAboutNames() {
	isUnheaded := r.header != nil && len(r.label) == 1 && roleOf(r.header.At(r.label[0])) == unknown && r.kindIn(r.label[0]) != email
	if isUnheaded && r.wish.Label == "" && r.asked == nil {
		r.ask("Nothing says that %s holds the members' names. Choose the column of names.", r.header.Name(r.label...))
	}
	if row, found := lo.Find(r.Entrants, func(row Entrant) bool { return nameIn(row.Label) == "" }); found && r.wish.Label == "" {
		r.ask("Line %d has an address and no name. Add the names, or agree that such a member is called after their address, as in %s. "+
			"Other players see that name.", row.Line, sheet.Quote(Member{Email: AddressIn(row.Label)}.StandInName()))
	}
}

// noteIDs reads the columns of numbers and of addresses. Either may be -1.
func (r *reading) noteIDs(numbers, addresses int) {
	r.ids = map[int]Member{}
	var unusable sheet.Lines
	for _, row := range r.Rows[r.first:] {
		cells := row.Cells()
		ids := Member{Number: numberIn(cells.At(numbers)), Email: AddressIn(cells.At(addresses))}
		if ids.Email == "" && placeholder.ReplaceAllString(cells.At(addresses), "") != "" {
			unusable.Add(row.Line, row.Line)
		}
		r.ids[row.Line] = ids
	}
	if unusable != nil {
		r.warn("On line %.200s, what stands in %s is no e-mail address, and is not used.", unusable, r.header.Name(addresses))
	}
}

// MembersOf gives the people of a list that has been read, or else why it could not be, in words that suit a club.
// Rows with one id and one name are one person, and two names may share an id.
func MembersOf(l List, unread error) (members []Member, err error) {
	switch {
	case errors.Is(unread, errEmpty):
		return nil, games.Invalid("invalid_entrants", "The list has nobody on it. Give a name on each line, or a spreadsheet with a column of names.")
	case unread != nil:
		return nil, unread
	case len(l.Entrants) > MaxMembers:
		return nil, games.Invalid("invalid_entrants", "The list has %d members, and may have %d. Send it in parts.", len(l.Entrants), MaxMembers)
	}
	isCounted := lo.EveryBy(l.Entrants, func(row Entrant) bool { return countBeforeName.MatchString(row.Label) })
	firstLine := map[string]int{}
	for _, row := range l.Entrants {
		if isCounted {
			row.Label = countBeforeName.ReplaceAllString(row.Label, "")
		}
		member := l.ids[row.Line]
		member.Name, member.Email = nameIn(row.Label), cmp.Or(member.Email, AddressIn(row.Label))
		key := strings.ToLower(member.Name + "\n" + cmp.Or(member.Number, member.Email))
		switch earlier, cause := firstLine[key], member.fault(); {
		case cause != "":
			l.fault("Line", row.Line, cause)
		case earlier == 0:
			members, firstLine[key] = append(members, member), row.Line
		case len(member.IDs()) == 0:
			l.fault("Line", row.Line, fmt.Sprintf("%s is on line %d too; leave one out, or choose a column that tells them apart", sheet.Quote(row.Label), earlier))
		}
	}
	if err := l.refusal(); err != nil {
		l.excerpt.Cause = err.Error()
		return nil, &sheet.QuestionError{Refusal: err, Excerpt: l.excerpt}
	}
	return members, nil
}

// fault says why a member cannot be stored, or is empty. An id must leave room for the form "Name <id>".
func (m Member) fault() string {
	const longestID = accounts.MaxOutsideID - accounts.MaxName - len(" <>")
	for _, id := range m.IDs() {
		if _, unfit := accounts.Clean("id", id, longestID); unfit != nil {
			return fmt.Sprintf("%s cannot be a member's number or address, which is plain text of up to %d characters", sheet.Quote(id), longestID)
		}
	}
	if m.Name != "" {
		return cmp.Or(longNameFault(m.Name), labelFault(m.Name))
	}
	return ""
}
