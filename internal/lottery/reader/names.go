package reader

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/baize/baize/internal/lottery/results"
)

// role is what a column holds.
type role int

const (
	roleUnknown role = iota
	roleUnnamed
	roleExtra
	roleDate
	// roleTime is the date where no other column has it.
	roleTime
	roleMonth
	roleDay
	roleYear
	roleWhite
	roleSpecial
)

// The names of columns in English, French, Portuguese, German, Spanish, Italian and Dutch, squeezed.
const (
	ordinal  = `(\d{1,2}(st|nd|rd|th|a|o|e|er|ere|eme)?|one|two|three|four|five|six|seven|first|second|third|fourth|fifth|sixth)`
	ballWord = `(ball|number|num|no|nr|n|b|w|wb|wn|white|whiteball|main|pick|pos|position|numberdrawn|balldrawn|` +
		`boule|bola|numero|dezena|(gewinn|lotto)?zahl|z|kugel|estratto|palla|getal|nummer|bal)`
	ballsWord = `(numbers|nums|nos|balls|whites?|main|primary|results?|combination|boules|numeros|combina(is|ci|zi)one?|(lista)?dezenas|bolas|resultado|` +
		`(gewinn|lotto)?zahlen|numeri|(winnende)?(getallen|nummers))` +
		`(drawn|gagnante?s?|sortead[ao]s|ganador(a|es)|vincent[ei]|estratti)?`
	// specialName is a column's name, and also a label in a cell.
	specialName = `((mega|power|bonus|special|gold|red|cash|lucky|star|euro|life|thunder|extra|super|supplementary|supp|additional)` +
		`(ball|number|num|no|star|zahl|zahlen|numero|numeri|getal|bal)?s?|megaballnumber|powerballnumber|mb|pb|secondary|` +
		`(numero|boule|no?)?(chance|complementaire|complementario|jolly)|(etoile|estrell?a)s?(gagnantes)?|trevos?|` +
		`zusatzzahl|stern(e|zahl|zahlen)?|reintegro|stell[ae]|ster|sterren|reserve(getal|bal))`
	// inOrder ends the name of a column that repeats the balls, sorted.
	inOrder = `(enordrecroissant|sorted|ascending|inascendingorder|ordenad[ao]s|sortiert|aufsteigend)`
	// drawWord marks, among several dates, the draw's own.
	drawWord = `(draw|tirage|sorteio|sorteo|apuracao|concurso|ziehung|estrazione|concorso|trekking)`
)

// roleNames are matched against a squeezed name, and the first match counts.
var roleNames = []struct {
	role role
	name *regexp.Regexp
}{
	{roleExtra, regexp.MustCompile(`plier|powerplay|double|^dp|jackpot|prize|winners|payout|sales|amount|next|previous|creat|updat|modif|export|claim|expir|week|count|total|machine|` +
		`forclusion|secondtirage|prochain|^nombrede|^rapport|ganhadores|rateio|acumulado|premio|proximo|acertantes|gewinner|quote|vincitori|winnaars|` +
		`^(sid|id|meta|index|position|draw|drawn?(number|num|no|nr|id)|concurso|concorso|sorteo|tirage|ziehung|trekking)$`)},
	{roleMonth, regexp.MustCompile(`^(draw)?(month|m{2,4}|mo|mois|mes|monat|mese|maand)$`)},
	{roleDay, regexp.MustCompile(`^(draw)?(day|dd|dayofmonth|jour|dia|tag|giorno|dag)$`)},
	{roleYear, regexp.MustCompile(`^(draw)?(year|yyyy|yy|yr|annee|ano|jahr|anno|jaar)$`)},
	{roleDate, regexp.MustCompile(`date|datum|^fecha|^data((d[aeio]|dell?a?)?` + drawWord + `)?$|^(drawn|drawnon|drawnat|ziehungstag)$`)},
	{roleTime, regexp.MustCompile(`^(draw)?(time|timestamp)$`)},
	{roleSpecial, regexp.MustCompile(`^(winning|field)?(` + specialName + `(\d?|` + inOrder + `)|(s|e|ls|ez)[12]|sz|zz|bb)$|^\d[aoe]?` + specialName + `$`)},
	{roleWhite, regexp.MustCompile(`^(megamillions|powerball|lotto|field)?(winning|main|white|drawn?|regular)?` +
		`(` + ballsWord + inOrder + `?|` + ballWord + ordinal + `|` + ordinal + ballWord + `)$|^winningnumber$`)},
}

// fold keeps a text's letters and digits, in lower case and without accents.
func fold(text string) string {
	if len(text) <= maxCellBytes {
		text = norm.NFKD.String(text)
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || isDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// squeeze folds a name, up to any remark in brackets.
func squeeze(name string) string {
	if i := strings.IndexAny(name, "(["); i > 0 {
		name = name[:i]
	}
	return fold(name)
}

// stem is what the names of one set of balls share.
func stem(name string) string { return strings.TrimFunc(squeeze(name), isDigit) }

// vocabulary is what one reading knows about the names of columns, besides the usual ones.
type vocabulary struct {
	// own are the stems that come from the lotteries' own words for their balls.
	own    map[string]role
	chosen chosenColumns
}

func newVocabulary(lotteries results.Lotteries, chosen chosenColumns) vocabulary {
	v := vocabulary{own: map[string]role{}, chosen: chosen}
	learn := func(word string, r role) {
		for _, ending := range []string{"", "s", "ball", "balls", "number", "numbers"} {
			if stem(word) != "" {
				v.own[stem(word)+ending] = r
			}
		}
	}
	for _, lottery := range lotteries {
		learn(lottery.Words.Special, roleSpecial)
		learn(lottery.Words.White, roleWhite)
	}
	return v
}

func (v vocabulary) roleOf(name string) role {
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
	if name = squeeze(name); !strings.ContainsFunc(name, unicode.IsLetter) {
		return roleUnknown
	}
	// More digits than a ball's place has make it another word, such as "Euro 2024".
	if word := strings.TrimFunc(name, isDigit); v.own[word] != roleUnknown && len(name)-len(word) <= 2 {
		return v.own[word]
	}
	for _, candidate := range roleNames {
		if candidate.name.MatchString(name) {
			return candidate.role
		}
	}
	return roleUnknown
}

// withRole gives the columns that have a role.
func withRole(roles []role, wanted role) (columns []int) {
	for column, r := range roles {
		if r == wanted {
			columns = append(columns, column)
		}
	}
	return columns
}

// preferring gives the columns whose names pass a test, or all of them if none does.
func preferring(columns []int, names []string, test func(squeezed string) bool) []int {
	passing := slices.DeleteFunc(slices.Clone(columns), func(column int) bool { return !test(squeeze(names[column])) })
	if len(passing) == 0 {
		return columns
	}
	return passing
}
