package reader

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	maxColumns = 256
	// maxCellBytes is more than any date, list of balls or column name needs.
	maxCellBytes = 256
)

// role is what a column holds.
type role int

const (
	roleUnknown role = iota
	roleUnnamed
	roleExtra
	roleDate
	roleMonth
	roleDay
	roleYear
	roleWhite
	roleSpecial
)

const (
	ordinal  = `(\d{1,2}(st|nd|rd|th)?|one|two|three|four|five|six|seven|first|second|third|fourth|fifth|sixth)`
	ballWord = `(ball|number|num|no|nr|n|b|w|wb|wn|white|whiteball|main|pick|pos|position|zahl|boule|bola|numero)`
	// specialName is a column's name, and also a label in a cell.
	specialName = `((mega|power|bonus|special|gold|red|cash|lucky|star|euro|life|thunder|extra|super)(ball|number|num|no|star|zahl)?s?|megaballnumber|powerballnumber|mb|pb|supplementary|chance|etoile)`
)

// roleNames are matched against a squeezed name, and the first match counts.
var roleNames = []struct {
	role role
	name *regexp.Regexp
}{
	{roleExtra, regexp.MustCompile(`plier|powerplay|double|^dp|jackpot|prize|winners|payout|sales|amount|next|previous|creat|updat|modif|export|claim|expir|week|count|total|machine|^(sid|id|meta|index|position|draw|drawn?(number|num|no|nr|id))$`)},
	{roleMonth, regexp.MustCompile(`^(draw)?(month|mm|mo)$`)},
	{roleDay, regexp.MustCompile(`^(draw)?(day|dd|dayofmonth)$`)},
	{roleYear, regexp.MustCompile(`^(draw)?(year|yyyy|yy|yr)$`)},
	{roleDate, regexp.MustCompile(`date|^(datum|fecha|drawn|drawnon|drawnat)$`)},
	{roleSpecial, regexp.MustCompile(`^(winning|field)?` + specialName + `\d?$`)},
	{roleWhite, regexp.MustCompile(`^(megamillions|powerball|lotto|field)?(winning|main|white|drawn?|regular)?` +
		`((numbers|nums|nos|balls|whites?|main|results?|combination)(drawn)?|` + ballWord + ordinal + `|` + ordinal + ballWord + `)$|^winningnumber$`)},
}

// squeeze keeps a name's letters and digits, up to any remark in brackets.
func squeeze(name string) string {
	if i := strings.IndexAny(name, "(["); i > 0 {
		name = name[:i]
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || isDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func roleOf(name string) role {
	const longest = 64
	switch {
	case name == "":
		return roleUnnamed
	case len(name) > longest:
		return roleUnknown
	case name[0] == ':', strings.Contains(strings.ToLower(name), "double"):
		// A colon marks a portal's own columns, and "Double Play" may stand in the brackets.
		return roleExtra
	}
	if name = squeeze(name); strings.ContainsFunc(name, unicode.IsLetter) {
		for _, candidate := range roleNames {
			if candidate.name.MatchString(name) {
				return candidate.role
			}
		}
	}
	return roleUnknown
}

// rolesOf gives nil for a row that cannot be a header.
func rolesOf(names []string) []role {
	if len(names) < 2 || len(names) > maxColumns {
		return nil
	}
	roles := make([]role, len(names))
	for i, name := range names {
		roles[i] = roleOf(name)
	}
	// Of several dates, the draw's own counts.
	for i, name := range names {
		if roles[i] == roleDate && strings.Contains(squeeze(name), "draw") {
			for j := range i {
				if roles[j] == roleDate && !strings.Contains(squeeze(names[j]), "draw") {
					roles[j] = roleExtra
				}
			}
		}
	}
	return roles
}

// layoutOf reads a header, which names at least the date and the balls.
func layoutOf(roles []role) (layout, bool) {
	l := layout{width: len(roles), headed: true}
	month, day, year := slices.Index(roles, roleMonth), slices.Index(roles, roleDay), slices.Index(roles, roleYear)
	// "Day" may be the weekday, so a whole date is the safer one.
	if date := slices.Index(roles, roleDate); date >= 0 {
		l.date = []int{date}
	} else if min(month, day, year) >= 0 {
		l.date, l.yearFirst = []int{year, month, day}, true
	}
	// One heading may stand over several cells of balls.
	spills := false
	for column, r := range roles {
		switch {
		case r == roleWhite:
			l.white = append(l.white, column)
		case r == roleSpecial:
			l.special = append(l.special, column)
		case r == roleUnnamed && spills:
			l.spill = append(l.spill, column)
			continue
		}
		spills = r == roleWhite
	}
	for i := 0; spills && i < maxDrawn; i++ {
		l.spill = append(l.spill, len(roles)+i)
	}
	return l, l.date != nil && l.white != nil
}
