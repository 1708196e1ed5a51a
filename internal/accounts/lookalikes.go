package accounts

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
)

// ErrStaffName refuses a name by which a player could be taken for the house or its staff.
var ErrStaffName = games.Invalid("name_reserved", "That name could be taken for the house or one of its staff. Choose another.")

// sameShapes maps the letters, digits and signs that look like plain Latin letters to those. It makes i and l one letter.
var sameShapes = strings.NewReplacer(strings.Fields(`
	а a в b с c е e н h і l ј j к k м m о o р p ѕ s т t у y х x ԁ d ӏ l һ h ь b  α a β b ε e η h ι l κ k μ m ν n ο o ρ p τ t υ y χ x ζ z
	ø o ł l đ d ɑ a ɡ g  0 o 1 l 3 e 4 a 5 s 7 t 8 b $ s @ a | l i l rn m vv w`)...)

var (
	// A title is reserved wherever it stands in a name, but for the words that have one in them by chance.
	titles      = shapesOf("admin administrator organiser organizer moderator operator auditor committee")
	innocent    = strings.NewReplacer(lo.Interleave(shapesOf("badminton padmin auditorium cooperator"), slices.Repeat([]string{"-"}, 4))...)
	staffAsWord = shapesOf("staff")[0]
	// A name is also reserved if it has nothing but these words and those of the house's name, as "Club Secretary" has.
	officialWords = shapesOf("house club dealer mod official support system staff team help desk office " +
		"secretary treasurer chair chairman chairwoman president captain manager owner host the of")
)

// wordStart is where a capital follows a small letter, as in ClubAdmin.
var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// shapesOf returns the words of a name as they look. It leaves out "and", which is as often a sign.
func shapesOf(name string) []string {
	return lo.Without(strings.FieldsFunc(sameShapes.Replace(Fold(name)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "and")
}

// shapeOf returns a whole name as it looks, without its spaces, its signs or a first "the".
func shapeOf(name string) string { return strings.TrimPrefix(strings.Join(shapesOf(name), ""), "the") }

// passesForStaff reports whether a name has a title of staff in it, or looks like the name of the house or of one of its staff.
// A digit may stand for a letter or be a mere number, so both are tried.
func (b *Book) passesForStaff(name string) bool {
	staff := slices.AppendSeq(lo.Map(b.Staff(), func(member StaffMember, _ int) string { return member.Name }), maps.Keys(b.staffIDs()))
	if shape := shapeOf(name); shape != "" && slices.ContainsFunc(staff, func(other string) bool { return shapeOf(other) == shape }) {
		return true
	}
	return slices.ContainsFunc([]string{name, strings.TrimFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })}, func(name string) bool {
		return hasTitle(name) || passesForHouse(shapeOf(name), b.Settings().Title())
	})
}

func hasTitle(name string) bool {
	words := slices.Concat(shapesOf(name), shapesOf(wordStart.ReplaceAllString(name, "$1 $2")))
	return slices.Contains(words, staffAsWord) || slices.ContainsFunc(titles, func(title string) bool {
		// A title that is spread over several words counts only at an end, so that "Brad Minter" is free.
		whole := innocent.Replace(shapeOf(name))
		return strings.HasPrefix(whole, title) || strings.HasSuffix(whole, title) || slices.ContainsFunc(words, func(word string) bool {
			return strings.Contains(innocent.Replace(word), title) || isMisspelt(word, title)
		})
	})
}

// passesForHouse takes the shape of a name. One word out of several in the house's name, such as "Oak", is free.
func passesForHouse(shape, house string) bool {
	whole, words := shapeOf(house), lo.Without(shapesOf(house), "the")
	if shape == "" || len(words) > 1 && slices.Contains(words, shape) && !slices.Contains(officialWords, shape) {
		return false
	}
	return len(words) > 1 && strings.Contains(shape, whole) || isMisspelt(shape, whole) || isMadeOf(shape, slices.Concat(words, officialWords))
}

// isMadeOf reports whether a text is some of the words, one after another.
func isMadeOf(text string, words []string) bool {
	reached := map[int]bool{0: true}
	for at := range len(text) {
		for _, word := range words {
			if reached[at] && strings.HasPrefix(text[at:], word) {
				reached[at+len(word)] = true
			}
		}
	}
	return reached[len(text)]
}

// isMisspelt reports whether a text is a long word with at most one letter added, dropped or changed, or two swapped.
func isMisspelt(text, word string) bool {
	const longWord = 7
	a, b := []rune(text), []rune(word)
	if len(b) < longWord {
		return false
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
