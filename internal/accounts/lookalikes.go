package accounts

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/baize/baize/games"
)

// ErrStaffName refuses a name by which a player could be taken for the house or its staff.
var ErrStaffName = games.Invalid("name_reserved", "That name could be taken for the house or one of its staff. Choose another.")

// sameShapes maps the Cyrillic and Greek letters, digits and signs that look like Latin letters to those. It makes i and l one letter.
var sameShapes = strings.NewReplacer(strings.Fields(`
	а a в b с c е e н h і l ј j к k м m о o р p ѕ s т t у y х x ԁ d  α a β b ε e η h ι l κ k μ m ν n ο o ρ p τ t υ y χ x ζ z
	0 o 1 l 3 e 4 a 5 s $ s @ a | l i l rn m`)...)

// Names that have one of the titles as a word are reserved, and so are those that are no more than one of the bare titles.
var (
	titles     = shapesOf("admin admins administrator staff organiser organizer moderator operator auditor")
	bareTitles = shapesOf("house dealer mod official support system")
)

// wordStart is where a capital follows a small letter, as in ClubAdmin.
var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// shapesOf returns the words of a name as they look.
func shapesOf(name string) []string {
	return strings.FieldsFunc(sameShapes.Replace(Fold(name)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// shapeOf returns a whole name as it looks, without its spaces, its signs or a first "the".
func shapeOf(name string) string { return strings.TrimPrefix(strings.Join(shapesOf(name), ""), "the") }

// passesForStaff reports whether a name has a title of staff in it, or looks like the name of the house or of one of its staff.
func (b *Book) passesForStaff(name string) bool {
	withoutNumber := strings.TrimRightFunc(name, unicode.IsDigit)
	words := slices.Concat(shapesOf(name), shapesOf(wordStart.ReplaceAllString(withoutNumber, "$1 $2")))
	if slices.ContainsFunc(words, func(word string) bool { return slices.Contains(titles, word) }) {
		return true
	}
	taken := slices.Concat(titles, bareTitles, slices.Collect(maps.Keys(b.staffIDs())), []string{b.Settings().Title()})
	for _, member := range b.Staff() {
		taken = append(taken, member.Name)
	}
	shape := shapeOf(name)
	return shape != "" && slices.ContainsFunc(taken, func(other string) bool { return shapeOf(other) == shape })
}
