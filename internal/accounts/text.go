package accounts

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/baize/baize/games"
)

// The most characters in the name of a player or a member of staff, in a reason, and in an outside id.
const (
	MaxName      = 64
	MaxReason    = 500
	MaxOutsideID = 255
)

// DefaultName is what a player who gave no name is called. Its four letters also tell two players of one name apart.
func DefaultName(player games.PlayerID) string {
	return "Player " + strings.ToUpper(TagOf(player))
}

// TagOf gives the last four letters of an id.
func TagOf(player games.PlayerID) string { return string(player[max(len(player)-4, 0):]) }

// Clean trims a line of a user's text and checks its length. It refuses control characters and the
// marks that reverse text, which could disguise a line in a terminal or a list.
func Clean(field, text string, most int) (string, error) {
	text = strings.TrimSpace(text)
	switch size := utf8.RuneCountInString(text); {
	case size == 0 || size > most:
		return "", games.Invalid("invalid_"+field, "%q must have 1 to %d characters.", field, most)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }):
		return "", games.Invalid("invalid_"+field, "%q must be one line of plain text, without control characters.", field)
	case !strings.ContainsFunc(text, isVisible):
		return "", games.Invalid("invalid_"+field, "%q must have something in it that can be seen.", field)
	}
	return text, nil
}

// isVisible is asked of one character at a time, because joiners and variation selectors belong in
// real names, though not alone. That is also why PRECIS, which refuses most emoji with them, is not used.
func isVisible(r rune) bool {
	const blankBraille, nullNotehead, objectReplacement = 0x2800, 0x1D159, 0xFFFC
	return !unicode.In(r, unicode.M, unicode.Z, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point) &&
		r != blankBraille && r != nullNotehead && r != objectReplacement
}

// maxFoldedBytes has room for the longest name in Korean, which decomposes into 9 bytes a character. A few
// ligatures stand for whole phrases, and a name made of them would cost four times as much to keep and to load.
const maxFoldedBytes = 9 * MaxName

// Fold gives a name as a search sees it: without case, accents, width or anything that cannot be seen.
func Fold(text string) string {
	decomposed := norm.NFKD.String(text)
	decomposed = strings.ToValidUTF8(decomposed[:min(len(decomposed), maxFoldedBytes)], "")
	visible := strings.Map(func(r rune) rune {
		if r == 'ı' { // whose capital is I
			return 'i'
		}
		if r == ' ' || isVisible(r) {
			return r
		}
		return -1
	}, cases.Fold().String(decomposed))
	return strings.Join(strings.Fields(visible), " ")
}
