package reader

import (
	"regexp"
	"strings"
	"time"
)

// foreignMonths are each month's names in French, Portuguese, German, Spanish, Italian and Dutch, squeezed.
var foreignMonths = func() map[string]string {
	months := map[string]string{}
	for i, names := range []string{
		"janvier janv janeiro januar janner enero ene gennaio gen januari",
		"fevrier fevr fev fevereiro februar febrero febbraio februari",
		"mars marco marz maerz mrz marzo maart mrt",
		"avril avr abril abr aprile",
		"mai maio mayo maggio mag mei",
		"juin junho juni junio giugno giu",
		"juillet juil julho juli julio luglio lug",
		"aout agosto ago augustus",
		"septembre setembro set septiembre settembre",
		"octobre outubro out oktober okt octubre ottobre ott",
		"novembre novembro noviembre",
		"decembre dezembro dez dezember diciembre dic dicembre", //nolint:misspell // French
	} {
		for name := range strings.FieldsSeq(names) {
			months[name] = time.Month(i + 1).String()[:3]
		}
	}
	return months
}()

// foreignFiller is a weekday or a small word in those languages. It leaves out "mar", which is also March.
var foreignFiller = regexp.MustCompile(`^(del?|den|le|feira|(lun|mer|jeu|ven|sam|dim)|(lun|mar|mercre|jeu|vendre|same|lune|marte|mercole|giove|vener)di|dimanche|` +
	`seg|segunda|ter|terca|qua|quarta|qui|quinta|sex|sexta|sab|sabado|sabato|dom|domingo|domenica|lunes|martes|mie|miercoles|jue|jueves|vie|viernes|gio|` +
	`di|mi|do|so|ma|wo|vr|za|zo|(mon|diens|donners|frei|sams|sonn)tag|mittwoch|(maan|dins|woens|donder|vrij|zater|zon)dag)$`)

// monthOf gives the three English letters of a month's name, or nothing for another word.
func monthOf(word string) string {
	switch {
	case len(word) > len("septiembre."), word == "", isDigit(rune(word[0])):
		return ""
	case monthName.MatchString(word):
		return word[:3]
	}
	return foreignMonths[squeeze(word)]
}
