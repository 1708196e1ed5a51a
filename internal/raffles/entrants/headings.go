package entrants

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/baize/baize/internal/accounts"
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
		other: "id,no,nr,number,timestamp,date,time,phone,telephone,mobile,address,zip,postcode,notes,note,comment,comments,paid,amount,price,gross,net,fee,age,year,duration,table,status",
		total: "total,totals,grand total,sum,summe,gesamt,totaal,totale,somme,suma,итого,всего,合計,合计,总计,합계,المجموع",
	} {
		for word := range strings.SplitSeq(list, ",") {
			words[keyOf(word)] = r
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

// keyOf gives a heading without case, accents, spaces, punctuation or a remark in brackets.
func keyOf(heading string) string {
	heading, _, _ = strings.Cut(heading, "(")
	return strings.Join(strings.FieldsFunc(accounts.Fold(heading), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
}

func roleOf(heading string) role {
	if len(heading) > 120 || kindOf(heading) > text && !strings.EqualFold(heading, "no") {
		return unknown
	}
	if r := roles[keyOf(heading)]; r != unknown {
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
	return len(known) == 1 && (slices.Contains([]string{"nick", "guest", "first", "last", "nimi", "nama", "antal", "lotter"}, keyOf(known[0])) ||
		roles[keyOf(known[0])] == person && known[0] != header[0])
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
	case len(cell) <= 5 && (strings.Contains(" y yes true x ✓ ✔ ja oui sí sim ", " "+strings.ToLower(cell)+" ") || noWords.MatchString(cell)):
		return yesOrNo
	case !hasDigit:
		return text
	case isNumber(cell) || countedWeight.MatchString(cell):
		return number
	case isNumber(countTickets(cell)) && !phoneNumber.MatchString(cell):
		return ranges
	case codeStart.MatchString(cell) && !bullet.MatchString(cell):
		return code
	}
	return text
}
