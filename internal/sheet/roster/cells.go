package roster

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/baize/baize/internal/sheet"
)

// role is what a heading says of its column.
type role int

// The roles. Of those that can be the label, the lowest is taken.
const (
	unknown role = iota
	fullName
	firstName
	lastName
	// person is a heading such as "Member" or "Buyer's name".
	person
	handle
	address
	weights
	ticketNumbers
	// other is a heading over a column that is not read.
	other
	// total begins a row that adds up the rest.
	total
)

var roles = func() map[string]role {
	words := map[string]role{}
	for r, list := range map[role]string{
		fullName: "name,names,full name,label,labels,display name,your name," +
			"nom,nom complet,nombre,nombre completo,nome,nome completo,naam,namn,navn,nimi,imię i nazwisko,jméno,név,ad soyad,isim,όνομα,имя,фио,ім'я," +
			"שם,الاسم,اسم,نام,नाम,ชื่อ,họ tên,họ và tên,nama,名前,氏名,お名前,姓名,名字,名称,이름,성명",
		firstName: "first name,first,given name,forename,prénom,vorname,voornaam,imię,förnamn,fornavn,名",
		lastName:  "last name,last,surname,family name,nom de famille,nachname,achternaam,apellido,apellidos,cognome,sobrenome,nazwisko,efternamn,etternavn,фамилия,姓",
		person:    "entrant,entrants,participant,participants,member,members,player,players,person,attendee,guest,buyer,customer,donor,ticket holder,participante,teilnehmer,mitglied,deelnemer,участник",
		handle:    "username,user,nickname,nick,handle,account,author",
		address:   "email,email address,mail,courriel,correo,correo electrónico,почта,メール,邮箱",
		weights: "weight,weights,tickets,entries,chances,lots,quantity,qty,count,number of tickets,no of tickets,ticket count,tickets bought,number of entries," +
			"poids,billets,quantité,peso,boletos,cantidad,bilhetes,quantidade,biglietti,quantità,gewicht,lose,anzahl,anzahl lose,loten,aantal,lotter,antal,waga,losy,вес,билеты,количество," +
			"الوزن,التذاكر,口数,枚数,重み,权重,票数,数量,가중치,수량",
		other: "id,no,nr,number,timestamp,date,time,phone,telephone,mobile,address,zip,postcode,notes,note,comment,comments,paid,amount,price,gross,net,fee,age,year,duration,table",
		total: "total,totals,grand total,sum,summe,gesamt,totaal,totale,somme,suma,итого,всего,合計,合计,总计,합계,المجموع",
	} {
		for word := range strings.SplitSeq(list, ",") {
			words[sheet.Key(word)] = r
		}
	}
	return words
}()

// phrases give a longer heading the role of its words. The first that matches counts.
var phrases = []struct {
	role  role
	words *regexp.Regexp
}{
	{other, regexp.MustCompile(`\b(type|price|cost|(ticket|item|event|product|file) name)\b`)},
	{firstName, regexp.MustCompile(`\b(first|given) ?name\b`)},
	{lastName, regexp.MustCompile(`\b(last ?|family |sur)name\b`)},
	{address, regexp.MustCompile(`\be?-?mail\b`)},
	{person, regexp.MustCompile(`\bnames?\b`)},
	{ticketNumbers, regexp.MustCompile(`^(raffle )?(ticket|stub)$|\b(ticket|stub)s? ?(numbers?|nos?\b|#|range)|losn(umme)?r`)},
	{weights, regexp.MustCompile(`\b(tickets|entries|chances|quantity|qty)\b`)},
	{other, regexp.MustCompile(`#|\b(id|no|number|phone|date|time|duration|amount|paid|code)\b`)},
}

func roleOf(heading string) role {
	if len(heading) > 120 || kindOf(heading) > text && !strings.EqualFold(heading, "no") {
		return unknown
	}
	if r := roles[sheet.Key(heading)]; r != unknown {
		return r
	}
	heading = strings.ReplaceAll(strings.ToLower(heading), "_", " ")
	for _, phrase := range phrases {
		if phrase.words.MatchString(heading) {
			return phrase.role
		}
	}
	return unknown
}

// mayBeEntrant reports whether all that makes a row a header is one word that could be a name, or a value such as "Guest".
func mayBeEntrant(header sheet.Cells) bool {
	known := slices.DeleteFunc(slices.Clone(header), func(cell string) bool { return roleOf(cell) == unknown })
	return len(known) == 1 && (slices.Contains([]string{"nick", "guest", "first", "last", "nimi", "nama", "antal", "lotter"}, sheet.Key(known[0])) ||
		roles[sheet.Key(known[0])] == person && known[0] != header[0])
}

// kind is what a cell holds.
type kind int

const (
	empty kind = iota
	text
	email
	yesOrNo
	number
	ranges
	// code is a date, a time, a sum of money, a telephone number or the like.
	code
)

var (
	yesWords    = regexp.MustCompile(`(?i)^(y|yes|true|x|✓|✔|ja|oui|sí|sim)$`)
	noWords     = regexp.MustCompile(`(?i)^(n|no|false|nein|non|não|nee)$`)
	phoneNumber = regexp.MustCompile(`^[2-9]\d\d-\d{4}$|^\d+( \d+)+$`)
	codeStart   = regexp.MustCompile(`^[-+(#$€£ ]*\d[^\pL]*(\pL{1,4}[^\pL]*){0,2}$`)
)

func kindOf(cell string) kind {
	switch hasDigit := strings.ContainsFunc(cell, unicode.IsDigit); {
	case cell == "":
		return empty
	case strings.Index(cell, "@") > 0 && !strings.Contains(cell, " "):
		return email
	case len(cell) <= 5 && (yesWords.MatchString(cell) || noWords.MatchString(cell)):
		return yesOrNo
	case !hasDigit:
		return text
	case isNumber(cell) || countedWeight.MatchString(cell):
		return number
	case isTicketRanges(cell):
		return ranges
	case codeStart.MatchString(cell) && !bullet.MatchString(cell):
		return code
	}
	return text
}

var (
	wholeNumber = regexp.MustCompile(`^\+?(\d+|\d{1,3}([ '’]\d{3})+|` + // 1000, 1 000
		`\d{1,3}(,\d{3}){2,}|\d{1,3}(\.\d{3}){2,}|` + // 1,000,000
		`\d{1,3},\d{3}\.00?|\d{1,3}\.\d{3},00?)([.,]00?)?$`) // 1,000.00
	oneGroup  = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	anyNumber = regexp.MustCompile(`^[-+−]?\d[\d.,'’ ]*(?:[eE][-+]\d+)?$`)
	// countedWeight is an answer on a form, such as "3 tickets - $5".
	countedWeight = regexp.MustCompile(`(?i)^(?:[x×] ?(\d+)$|(\d+) ?(?:[x×]$|(?:\pL+ )?(?:tickets?|entry|entries|chances?)\b.*))`)
	// typedCount has a count after a name or before it: Ana x3, Ana (3 tickets), Ana - 3, 3x Ana, Ana 1-5.
	typedCount = regexp.MustCompile(`(?i)^(?:(.*?\pL\.?)(?:[ ,:=(\[–-]+[x×*#]?|[×*]) ?` + // a name and a sign,
		`(\d{1,3}|\d+-\d+) ?(?:x|tickets?|entry|entries|chances?)?[)\]]?|` + // then a count and its unit;
		`(\d{1,3}) ?[x×]? +(\pL.*))$`) // or a count and then a name
	longNumber  = regexp.MustCompile(`\d{7}`)
	smallNumber = regexp.MustCompile(`^\D*\pN\pN?(\D|$)`)
	oneDigit    = regexp.MustCompile(`^\D*\pN(\D|$)`)
	// notInNumber is a fraction of zeroes, a sign, or a mark between thousands.
	notInNumber = regexp.MustCompile(`[.,]00?$|\D`)
)

// latinDigits writes the digits of any script as 0 to 9. Unicode has them in runs of ten that begin with zero.
func latinDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII || !unicode.IsDigit(r) {
			return r
		}
		first := r
		for unicode.IsDigit(first - 1) {
			first--
		}
		return '0' + (r-first)%10
	}, text)
}

func isNumber(text string) bool { return anyNumber.MatchString(latinDigits(text)) }

// weightOf reads a weight, or ends the sentence that says why it cannot.
func weightOf(text string) (weight uint32, cause string) {
	text = countedWeight.ReplaceAllString(latinDigits(text), "$1$2")
	number, _ := strconv.ParseUint(notInNumber.ReplaceAllString(text, ""), 10, 64) // too many digits give the largest number
	switch {
	case oneGroup.MatchString(text):
		return 0, "can be read as thousands or as a fraction; write it in digits alone"
	case !wholeNumber.MatchString(text):
		return 0, "is not a whole number from 1 up"
	case number == 0:
		return 0, "gives no chance; take the row out, or give it 1 or more"
	case number > MaxWeight:
		return 0, "is more than 4,000,000,000, which is the limit"
	}
	return uint32(number), ""
}

// splitCount takes a typed count off a label.
func splitCount(label string) (name, count string) {
	if !strings.ContainsAny(label, "0123456789") || !typedCount.MatchString(label) {
		return label, ""
	}
	match := typedCount.FindStringSubmatch(label)
	return match[1] + match[4], match[2] + match[3]
}
