package entrants

import (
	"slices"
	"strings"
	"unicode"

	"github.com/baize/baize/internal/accounts"
)

// role is what a heading says of its column.
type role int

// The roles. Of those that can be the label, the lowest is taken.
const (
	unknown role = iota
	fullName
	firstName
	lastName
	handle
	address
	weights
	// other is a heading that shows a row to be the header, over a column that is not read.
	other
	// total begins a row that adds up the rest.
	total
)

var roles = func() map[string]role {
	words := map[string]role{}
	for r, list := range map[role]string{
		fullName: "name,names,full name,label,labels,entrant,entrants,participant,participants,member,members,player,players,person,attendee,guest,buyer,customer,donor,ticket holder,display name,your name," +
			"nom,nom complet,nombre,nombre completo,nome,nome completo,participante,teilnehmer,mitglied,naam,deelnemer,namn,navn,nimi,imię i nazwisko,jméno,név,ad soyad,isim,όνομα,имя,фио,участник,ім'я," +
			"שם,الاسم,اسم,نام,नाम,ชื่อ,họ tên,họ và tên,nama,名前,氏名,お名前,姓名,名字,名称,이름,성명",
		firstName: "first name,first,given name,forename,prénom,vorname,voornaam,imię,förnamn,fornavn,名",
		lastName:  "last name,last,surname,family name,nom de famille,nachname,achternaam,apellido,apellidos,cognome,sobrenome,nazwisko,efternamn,etternavn,фамилия,姓",
		handle:    "username,user,nickname,nick,handle,account,author",
		address:   "email,email address,mail,courriel,correo,correo electrónico,почта,メール,邮箱",
		weights: "weight,weights,tickets,entries,chances,lots,quantity,qty,count,number of tickets,no of tickets,ticket count,tickets bought,number of entries," +
			"poids,billets,quantité,peso,boletos,cantidad,bilhetes,quantidade,biglietti,quantità,gewicht,lose,anzahl,anzahl lose,loten,aantal,lotter,antal,waga,losy,вес,билеты,количество," +
			"الوزن,التذاكر,口数,枚数,重み,权重,票数,数量,가중치,수량",
		other: "id,no,nr,number,timestamp,date,phone,telephone,address,notes,note,comment,comments,paid,amount",
		total: "total,totals,grand total,sum,summe,gesamt,totaal,totale,somme,suma,итого,всего,合計,合计,总计,합계,المجموع",
	} {
		for word := range strings.SplitSeq(list, ",") {
			words[keyOf(word)] = r
		}
	}
	return words
}()

// alsoNames are the headings that people are called, too.
var alsoNames = []string{"nick", "guest", "first", "last", "nimi", "nama", "antal", "lotter"}

// keyOf gives a heading without case, accents, spaces, punctuation or a remark in brackets.
func keyOf(heading string) string {
	heading, _, _ = strings.Cut(heading, "(")
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, accounts.Fold(heading))
}

func roleOf(heading string) role {
	key := keyOf(heading)
	if whose, named := strings.CutSuffix(key, "name"); named && roles[key] == unknown && roles[whose] == fullName {
		return fullName // "Member name"
	}
	return roles[key]
}

// mayBeEntrant reports whether all that makes a row a header is one word that could be a name.
func mayBeEntrant(r row) bool {
	known := slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return roleOf(cell) == unknown })
	return len(known) == 1 && slices.Contains(alsoNames, keyOf(known[0]))
}

// isHeader reports whether a row names a column of labels or weights. One with a number in it is an entrant's, whatever they are called.
func isHeader(r row) bool {
	return !slices.ContainsFunc(r.cells, isNumber) &&
		slices.ContainsFunc(r.cells, func(cell string) bool { return roleOf(cell) != unknown && roleOf(cell) < other })
}
