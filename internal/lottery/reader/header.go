package reader

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/internal/lottery/results"
)

const (
	maxColumns = 256
	// maxCellBytes is more than any date, list of balls or column name needs.
	maxCellBytes = 256
)

var (
	ownDate    = regexp.MustCompile(drawWord)
	sortedCopy = regexp.MustCompile(inOrder + `$`)
)

// rolesOf gives nil for a row that cannot be a header.
func (v vocabulary) rolesOf(names []string) []role {
	if len(names) < 2 || len(names) > maxColumns {
		return nil
	}
	roles := make([]role, len(names))
	for i, name := range names {
		roles[i] = v.roleOf(name)
	}
	prefer := func(r role, test func(string) bool) {
		columns := withRole(roles, r)
		kept := preferring(columns, names, test)
		for _, column := range columns {
			if !slices.Contains(kept, column) {
				roles[column] = roleExtra
			}
		}
	}
	prefer(roleDate, ownDate.MatchString)
	prefer(roleDate, func(name string) bool { return name != "data" })
	// After a plain "Date", one such as "Payment date" is of something else.
	if first := slices.Index(roles, roleDate); first >= 0 && stem(names[first]) == "date" {
		prefer(roleDate, func(name string) bool { return stem(name) == "date" })
	}
	// "Day" may be the weekday.
	prefer(roleDay, func(name string) bool { return name == "dd" || name == "dayofmonth" })
	for _, r := range []role{roleWhite, roleSpecial} {
		prefer(r, func(name string) bool { return !sortedCopy.MatchString(name) })
	}
	// The balls may be headed by their places alone.
	if first := slices.Index(names, "1"); first >= 0 && !slices.Contains(roles, roleWhite) && !slices.ContainsFunc(names, isDate) &&
		slices.Equal(names[first:min(first+3, len(names))], []string{"1", "2", "3"}) {
		for i := first; i < len(names) && names[i] == strconv.Itoa(i-first+1); i++ {
			roles[i] = roleWhite
		}
	}
	// S1 and S2 are stars only beside other balls.
	for _, column := range withRole(roles, roleSpecial) {
		if len(stem(names[column])) == 1 && !slices.Contains(roles, roleWhite) {
			roles[column] = roleUnknown
		}
	}
	return roles
}

// header reads a row as a header, which with the user's columns names at least the date and the balls.
func (v vocabulary) header(names []string, want shape) (layout, bool) {
	roles := v.rolesOf(names)
	if roles == nil {
		return layout{}, false
	}
	l := layoutOf(roles, names)
	named := l.date != nil && l.white != nil
	if named {
		v.preferOwnSpecials(&l, want)
	}
	if v.chosen != nil && (l.date != nil || l.white != nil || !v.chosen.numbered()) {
		var err error
		l, err = v.chosen.apply(l, names)
		named = err == nil
	}
	if !named {
		return layout{}, false
	}
	// A draw may have words in it that are names too.
	others := slices.Clone(names)
	for _, column := range withRole(roles, roleWhite) {
		others[column] = "ball"
	}
	return l, !isDate(l.dateText(row{cells: names})) && !looksLikeDraw(strings.Join(others, " "))
}

// preferOwnSpecials tells, for one, the Superzahl from the Zusatzzahl beside it.
func (v vocabulary) preferOwnSpecials(l *layout, want shape) {
	own := preferring(l.special, l.names, func(name string) bool { return v.own[stem(name)] == roleSpecial })
	if len(own) == want.special && len(own) < len(l.special) {
		l.special, l.otherSpecials = own, slices.DeleteFunc(l.special, func(column int) bool { return slices.Contains(own, column) })
	}
}

func layoutOf(roles []role, names []string) layout {
	l := layout{width: len(roles), names: names, export: exportColumnsOf(names)}
	month, day, year := slices.Index(roles, roleMonth), slices.Index(roles, roleDay), slices.Index(roles, roleYear)
	// "Day" may be the weekday, so a whole date is the safer one.
	if dates := withRole(roles, roleDate); dates != nil {
		l.date, l.otherDates = dates[:1], dates[1:]
	} else if min(month, day, year) >= 0 {
		l.date, l.yearFirst = []int{year, month, day}, true
	} else if times := withRole(roles, roleTime); times != nil {
		l.date = preferring(times, names, ownDate.MatchString)[:1]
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
		case r == roleUnnamed && column > 0 && slices.Contains(l.special, column-1):
			l.specialSpill = column
		}
		spills = r == roleWhite
	}
	for i := 0; spills && i < results.MaxDrawn; i++ {
		l.spill = append(l.spill, len(roles)+i)
	}
	return l
}
