package reader

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
	"golang.org/x/text/unicode/norm"

	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

const (
	// maxCellBytes is more than any date, list of balls or heading needs.
	maxCellBytes = 256
	// largestBall tells a ball from a year or a draw's number, unless the lottery has larger ones.
	largestBall = 99
)

var (
	otherNumbers = regexp.MustCompile(`\d:\d\d(:\d\d)?([.,]\d+)?( ?[-+]\d\d:?\d\d)?|` + // a time of day
		`[$€£] ?[\d,.]+|\b[1-9]\d{0,2}(,\d{3})+\b|` + // a sum of money
		`\b1?[-. ]?\(?\d{3}\)?[-. ]\d{3}[-. ]\d{4}\b`) // a telephone number
	summaryStart = regexp.MustCompile(`(?i)^(grand )?(totals?|subtotal|sum|average|avg|mean|median|count|min|max)\b`)
	// placesHeader has balls headed by their places alone.
	placesHeader = regexp.MustCompile(`^\D+\t\D*1\t\D*2\t\D*3(\t|$)`)
	// smallNumbers stand side by side. A ball may be padded, as 004, and a year may be among them.
	smallNumbers = regexp.MustCompile(`(^|\D)(\d\d?|0\d\d)([^\pL\d]+(\d\d?|0\d\d|\d{4})\b){2,}`)
)

// isDrawLike reports whether a row has small numbers side by side, or a date and then a cell of numbers.
// Titles and footnotes have dates and numbers too, but with words between them.
func isDrawLike(cells sheet.Cells) bool {
	if at := slices.IndexFunc(cells, isWrittenDate); at >= 0 && isNumber(strings.ReplaceAll(cells.At(at+1), " ", "")) {
		return true
	}
	text := strings.Join(cells, "\t")
	text = text[:min(len(text), 16*maxCellBytes)]
	rest := datePattern.ReplaceAllString(text, " x ")
	run := smallNumbers.FindAllString(otherNumbers.ReplaceAllString(rest, " x "), -1)
	if rest != text {
		return run != nil
	}
	hasFour := slices.ContainsFunc(run, func(numbers string) bool { return len(numbersIn(numbers)) > 3 })
	return hasFour && !summaryStart.MatchString(text) && !placesHeader.MatchString(text)
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

// isNumber reports whether a text is digits only, and few enough for number.
func isNumber(text string) bool {
	return text != "" && len(text) <= 18 && strings.TrimLeftFunc(text, isDigit) == ""
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

var (
	formattedNumber = regexp.MustCompile(`^\d+([.,]0+|(\.\d+)?[eE]\+?\d\d?)$`)
	groupedYear     = regexp.MustCompile(`^(1[,. ]9|2[,. ]0)\d\d$`)
	// dateWithUnits is written as in China, Japan and Korea.
	dateWithUnits = regexp.MustCompile(`^(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일].*`)
	typography    = strings.NewReplacer("‐", "-", "‒", "-", "–", "-", "—", "-", "−", "-", "“", `"`, "”", `"`, "‘", "'", "’", "'", "\u200b", "", "\u00ad", "", "\u2060", "")
)

// plainCell takes from a cell what word processors and spreadsheets add: typography, the quoting that keeps a
// leading zero, and the formats that make 16 into 16,00 or 1.6E+01, and 2024 into 2,024.
func plainCell(cell string) string {
	if len(cell) > maxCellBytes || isNumber(cell) {
		return cell
	}
	cell = strings.Trim(strings.TrimPrefix(typography.Replace(norm.NFKC.String(cell)), `="`), ` "'`)
	if formattedNumber.MatchString(cell) {
		n, _ := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	if groupedYear.MatchString(cell) {
		return cell[:1] + cell[2:]
	}
	return dateWithUnits.ReplaceAllString(cell, "$1-$2-$3")
}

// The words of headings in English, French, Portuguese, German, Spanish, Italian and Dutch, folded.
// They only choose among readings that the cells allow.
const specialName = `((mega|power|bonus|special|gold|red|cash|lucky|star|euro|life|thunder|extra|super|supplementary|supp|additional)` +
	`(ball|number|num|no|star|zahl|zahlen|numero|numeri|getal|bal)?s?|megaballnumber|powerballnumber|mb|pb|secondary|` +
	`(numero|boule|no?)?(chance|complementaire|complementario|jolly)|(etoile|estrell?a)s?(gagnantes)?|trevos?|` +
	`zusatzzahl|stern(e|zahl|zahlen)?|reintegro|stell[ae]|ster|sterren|reserve(getal|bal))`

var (
	specialHeading = regexp.MustCompile(`^(winning|field)?(` + specialName + `|ls|ez|sz|zz|bb)$`)
	whiteHeading   = regexp.MustCompile(`^(winning|main|white|drawn?)?(n|balls?|numbers?|nums?|whites?|primary|boules?|bolas?|numer[io]s?|a?dezenas?|(gewinn)?zahl(en)?|getal(len)?)(drawn)?$`)
	otherHeading   = regexp.MustCompile(`plier|powerplay|double|^dp|jackpot|prize|winners|payout|sales|amount|next|previous|creat|updat|modif|export|claim|expir|payment|week|count|total|machine|` +
		`forclusion|secondtirage|prochain|^nombrede|^rapport|ganhadores|rateio|acumulado|premio|proximo|acertantes|gewinner|quote|vincitori|winnaars|` +
		`^(s?id|no|nr|meta|index|position|wins|(ball)?set|drawn?(number|num|no|nr|id)?|concurso|concorso|sorteo|tirage|ziehung|trekking)$`)
	dateHeading = regexp.MustCompile(`date|datum|^fecha|^data|^(draw)?(time|timestamp)$|^(drawnon|drawnat|ziehungstag)$`)
	drawHeading = regexp.MustCompile(`draw|tirage|sorteio|sorteo|apuracao|concurso|ziehung|estrazione|concorso|trekking`)
	// partHeadings are those of the year, the month and the day.
	partHeadings = []*regexp.Regexp{
		regexp.MustCompile(`^(draw)?(year|yyyy|yy|yr|annee|ano|jahr|anno|jaar)$`),
		regexp.MustCompile(`^(draw)?(month|m{2,4}|mo|mois|mes|monat|mese|maand)$`),
		regexp.MustCompile(`^(draw)?(day|dd|date|dayofmonth|jour|dia|tag|giorno|dag)$`),
	}
	gameHeading = regexp.MustCompile(`^(game|lottery|lotto|product|drawtype|jeu|jogo|juego|gioco|spiel|spel)(name|type)?$`)
)

// stem is what the headings of one set of balls share.
func stem(heading string) string { return strings.TrimFunc(sheet.Key(heading), isDigit) }

// isOther holds for the heading of a prize, a side draw or the like. A colon marks a portal's own columns.
func isOther(heading string) bool {
	return strings.HasPrefix(heading, ":") || strings.Contains(strings.ToLower(heading), "double") || otherHeading.MatchString(sheet.Key(heading))
}

func isDateHeading(cell string) bool {
	return len(cell) < 40 && (dateHeading.MatchString(sheet.Key(cell)) || partHeadings[0].MatchString(sheet.Key(cell)))
}

var (
	// extras are a multiplier among the balls, as in "47 M-02 MB-08", or whatever follows them under another label.
	extras = regexp.MustCompile(`(?i)\bM-\d+|\b(x|pp|megaplier|multiplier|power ?play|double ?play|(estimated )?jackpot)\W*x?\d.*|\s\d+x$|\.0+\b`)
	label  = regexp.MustCompile(`\pL[\pL ]*[:-]?`)
	// Labels are matched with their words run together.
	whiteLabel   = regexp.MustCompile(`^(and|(winning|main|white)?(numbers?|balls?)?)$`)
	specialLabel = regexp.MustCompile(`^(and)?` + specialName + `$`)
	// Several dots stand between balls, and so do dashes.
	notBalls = regexp.MustCompile(`[^\d ,;:+|/.()\[\]*&'"•·-]|\d{7}|` + // a stray character or a long number
		`(^|\D)-\d.*[^-]$|(^|\D)-\d$|` + // a negative number
		`^[^.]*\d\.\d[^.]*(\.[^.]*)?$`) // a fraction
)

// parseBalls gives the numbers of one cell, in the order in which they are written.
// Those behind a plus sign or a label such as "Mega Ball:" are special, and so is one that such a label follows.
func parseBalls(cell string) (draw results.Draw, err error) {
	text := lo.Ternary(len(cell) > maxCellBytes, "?", cell)
	if strings.Trim(text, "0123456789 ") != "" || isNumber(text) && len(text) > 6 {
		text = label.ReplaceAllStringFunc(extras.ReplaceAllString(text, ""), func(words string) string {
			if specialLabel.MatchString(sheet.Fold(words)) {
				return "+"
			} else if whiteLabel.MatchString(sheet.Fold(words)) {
				return " "
			}
			return "?"
		})
		if notBalls.MatchString(text) {
			return draw, fmt.Errorf("%s is not a ball or a list of balls", sheet.Quote(cell))
		}
	}
	white, special, labelled := strings.Cut(text, "+")
	draw.White, draw.Specials = numbersIn(white), numbersIn(special)
	if last := len(draw.White) - 1; labelled && draw.Specials == nil && last >= 0 && !strings.Contains(cell, "+") {
		draw.White, draw.Specials = draw.White[:last], draw.White[last:]
	}
	return draw, nil
}

func numbersIn(text string) (numbers []int) {
	for digits := range strings.FieldsFuncSeq(text, func(c rune) bool { return !isDigit(c) }) {
		numbers = append(numbers, number(digits))
	}
	return numbers
}

// countBalls counts the different small numbers in some cells.
func countBalls(cells sheet.Cells) int {
	var found []int
	for _, cell := range cells {
		if draw, err := parseBalls(cell); err == nil && !isDate(cell) && !otherNumbers.MatchString(cell) {
			found = slices.Concat(found, draw.White, draw.Specials)
		}
	}
	return lo.CountBy(lo.Uniq(found), func(ball int) bool { return ball <= largestBall })
}
