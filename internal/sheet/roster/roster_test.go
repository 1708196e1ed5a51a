package roster

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/baize/baize/internal/accounts"
)

// told gives a reading as "label*weight|…", or its error.
func told(list List, err error) string {
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, entrant := range list.Entrants {
		all = append(all, fmt.Sprintf("%s*%d", entrant.Label, entrant.Weight))
	}
	return strings.Join(all, "|")
}

var readable = []struct{ text, want, warning string }{
	{"Oak\nElm\nAsh", "Oak*1|Elm*1|Ash*1", ""},
	{"\ufeff\r\n  Oak \r\n\r\nElm\rAsh\r\n\x1a", "Oak*1|Elm*1|Ash*1", ""},
	{"Name\nOak\nElm", "Oak*1|Elm*1", ""},
	{"Oak,,\nElm,,\n,,\n", "Oak*1|Elm*1", ""},
	{"Oak, Red\nElm\n\"Ash, White\"", "Oak, Red*1|Elm*1|Ash, White*1", ""},
	{"Name\nOak, Red\nElm", "Oak, Red*1|Elm*1", ""},
	{"Oak\tRed\nElm\tWych", "Oak Red*1|Elm Wych*1", ""},
	{"\"Old\" Oak\nElm \"Wych\"\n\"Ash\nYew", `"Old" Oak*1|Elm "Wych"*1|"Ash*1|Yew*1`, ""},
	{"1001\n1002\n7", "1001*1|1002*1|7*1", ""},
	{"1\n2\n3", "1*1|2*1|3*1", ""},
	{"1,Oak\n2,Elm\n3,Ash", "Oak*1|Elm*1|Ash*1", ""},
	{"\u202aOak\u202c\u00a0 Red\nE\u0301lm\n李雷\n👩‍👩‍👧", "Oak Red*1|Élm*1|李雷*1|👩‍👩‍👧*1", ""},
	{"Oak,2\nElm, 3", "Oak*2|Elm*3", "column 2 are taken as weights"},
	{"Guest,2\nElm,3", "Guest*2|Elm*3", "column 2 are taken as weights"},
	{"Oak, Red;2\nElm, Wych;3,00", "Oak, Red*2|Elm, Wych*3", "column 2 are taken as weights"},
	{"name,weight\n\"Oak, Red\",2\nElm,", "Oak, Red*2|Elm*1", "No weight is given on line 3"},
	{"sep=;\nName;Tickets\nOak;2.0\nElm;+3", "Oak*2|Elm*3", ""},
	{"Tickets|Member name\n２|Oak\n٣|Elm", "Oak*2|Elm*3", ""},
	{"name\tweight\nOak\t1 000\nElm\t1,000,000\nAsh\t1'000\nYew\t1.000,00", "Oak*1000|Elm*1000000|Ash*1000|Yew*1000", ""},
	{"Members,,\nSpring raffle,,\n,,\nNo.,Name,Tickets\n1,Oak,2\n2,Elm,3\n,Total,5", "Oak*2|Elm*3", "Line 1-2,7 is left out"},
	{"name,qty\nOak,2\nname,qty\nElm,3\n,5", "Oak*2|Elm*3", "Line 3,5 is left out"},
	{",Name,Entries (max 5)\n,Oak,2\n,Elm,3", "Oak*2|Elm*3", ""},
	{"Email,First Name,Last Name,Notes\no@example.org,Red,Oak,\"paid,\nin cash\"\ne@example.org,Wych,Elm,", "Red Oak*1|Wych Elm*1", ""},
	{"Name;Vorname;Anzahl\nOak;Red;2", "Oak Red*2", ""},
	{"Name,First name\nRed Oak,Red", "Red Oak*1", ""},
	{"Timestamp,E-mail\n2026-01-01 10:00,o@example.org", "o@example.org*1", ""},
	{"Name,Age\nOak,41\nElm,29", "Oak*1|Elm*1", `"Age" are not taken as weights`},
	{"氏名,口数\n樫,2", "樫*2", ""},
	{"Tree,Weight\nOak,2", "Oak*2", ""},
	{"```csv\nOak,2\nElm,3\n```\n", "Oak*2|Elm*3", "column 2 are taken as weights"},
	{"```\nOak\nElm\n```", "Oak*1|Elm*1", ""},
	{"Ticket,Weight\n1001,2\n1002,3", "1001*2|1002*3", ""},
}

func TestListsAsPeopleHaveThem(t *testing.T) {
	for _, c := range readable {
		list, err := FromFile(t.Context(), []byte(c.text), "", Columns{})
		warnings := strings.Join(list.warnings, " ")
		if got := told(list, err); got != c.want || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%q gives %q, warning %q; want %q, warning %q", c.text, got, warnings, c.want, c.warning)
		}
	}
}

var refused = []struct{ text, want string }{
	{"", "no entrants"},
	{"name,weight\n\n", "no entrants"},
	{"name,weight\nOak,1\n\nElm,two", `Line 4: the weight "two" of "Elm" is not a whole number`},
	{"Oak,1\nElm,-2", `Line 2: the weight "-2"`},
	{"Oak;1\nElm;1,5", `Line 2: the weight "1,5"`},
	{"Oak,1\nElm,0", "Line 2: the weight \"0\" of \"Elm\" gives no chance"},
	{"name,weight\nOak,2E+00\nElm,1.2E+01", `Line 2: the weight "2E+00" of "Oak" is not a whole number`},
	{"name;weight\nOak;1.000", "as thousands or as a fraction"},
	{"name,weight\nOak,99999999999999999999999", "more than 4,000,000,000"},
	{"name,weight\nOak,4000000000\nElm,1", "Line 3: here the weights add up"},
	{"name,weight\n,1\nElm,1", "Line 2: the name is missing"},
	{"name,weight\nOak, Red,1\nElm,1", "Line 2: it has more cells"},
	{"\"Oak\nElm\"\nAsh", "line 1: a quote opens here"},
	{"Oak\n\u3164", "Line 2: the name"},
	{"Oak\nE\x1blm", "Line 2: the name"},
	{"Oak\n" + strings.Repeat("é", 201), "has 201 characters"},
	{strings.Repeat(",", 2<<20), "longer than 1 MB"},
	{strings.Repeat("Oak\n", MaxEntrants+1), "Line 100001: here the list passes"},
	{"Spring list\nOak,2\nElm,3", `"Spring list", could be a title`},
	{"name,weight\nOak,2\nElm,3\nPrinted in May", `"Printed in May", could be a title`},
	{"Oak, Elm, Ash", "several parts"},
	{"Tree,Stubs\nOak,2\nElm,3", `"Tree Stubs", could be a header`},
	{"Nick\nOak\nElm", `Line 1, "Nick", could be a header or an entrant`},
	{"Oak,Guest\nElm,Wych", `Line 1, "Oak Guest", could be a header or an entrant`},
	{"Oak,Red\nNick,Ash\nElm,Wych", `Line 2, "Nick Ash", could be a header or an entrant`},
	{"7,Oak\n3,Elm", "numbers in column 1"},
	{"Oak,7,2\nElm,3,1", "column 2, 3"},
	{"name,tickets,weight\nOak,1,2", `"tickets", "weight"`},
	{"Tree,Wood,Weight\nOak,Hard,2", `The names could be in "Tree", "Wood"`},
	{"name,weight\nOak,2\nElm,3\nTotal,6", "looks like a total"},
	{"name,weight\nOak,2\nElm,\nTotal,2", "looks like a total"},
	{"name,weight\nOak,x\nElm,1\n,2\nAsh,0\nTotal,3", `Line 2: the weight "x" of "Oak" is not a whole number from 1 up. Line 4: the name is missing. Line 5: the weight "0"`},
	{"name,weight\nYew,1\n" + strings.Repeat("Oak,0\n", 7), `Line 7: the weight "0" of "Oak" gives no chance; take the row out, or give it 1 or more. More rows cannot be read.`},
	{"name,weight\nYew,0\nOak,4000000000\nElm,1\nAsh,0", "give it 1 or more. Line 4: here the weights add up"},
	{strings.Repeat("Oak\n", 400) + "\xc9lm", "Line 401 has a letter that cannot be read"},
	{"PK\x03\x04", "damaged"},
	{"O\x00a\x00k\x00", "CSV UTF-8"},
}

func TestWhatCannotBeReadIsToldWithItsLine(t *testing.T) {
	for _, c := range refused {
		if list, err := FromFile(t.Context(), []byte(c.text), "", Columns{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q gives %.200q, want %q", c.text, told(list, err), c.want)
		}
	}
}

func TestAnOrganiserSettlesWhatIsInDoubt(t *testing.T) {
	for _, c := range []struct {
		text string
		wish Columns
		want string
	}{
		{"Tree,Stubs\nOak,2\nElm,3", Columns{Header: new(true)}, "Oak*2|Elm*3"},
		{"Tree,Stubs\nOak,2\nElm,3", Columns{Weight: "stubs"}, "Oak*2|Elm*3"},
		{"Tree,Stubs\nOak,2\nElm,3", Columns{Header: new(true), Weight: "none"}, "Oak*1|Elm*1"},
		{"7,Oak\n3,Elm", Columns{Weight: "1"}, "Oak*7|Elm*3"},
		{"7,Oak\n3,Elm", Columns{Weight: "none"}, "Oak*1|Elm*1"},
		{"Oak, 7\nElm, 3", Columns{Label: "all"}, "Oak, 7*1|Elm, 3*1"},
		{"Guest\nOak", Columns{Header: new(false)}, "Guest*1|Oak*1"},
		{"Guest\nOak", Columns{Header: new(true)}, "Oak*1"},
		{"Guest\nOak", Columns{Label: "guest"}, "Oak*1"},
		{"Nick,Tickets\nOak,2", Columns{}, "Oak*2"},
		{"Tree,Wood,Weight\nOak,Hard,2", Columns{Label: "Wood+1"}, "Hard Oak*2"},
		{"name\nOak", Columns{Weight: "2"}, `The list cannot be read: it has no column "2"; give one of its headings, or a number from 1 to 1.`},
	} {
		if got := told(FromFile(t.Context(), []byte(c.text), "", c.wish)); got != c.want {
			t.Errorf("%q with %+v gives %q, want %q", c.text, c.wish, got, c.want)
		}
	}
}

func TestEncodings(t *testing.T) {
	for _, c := range []struct {
		as           encoding.Encoding
		named, label string
	}{
		{unicode.UTF8, "", "Élm"}, {unicode.UTF8BOM, "windows-1251", "Élm"}, {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "", "樫"},
		{charmap.Windows1252, "latin1", "Élm"}, {charmap.Windows1251, "windows-1251", "Дуб"}, {japanese.ShiftJIS, "shift_jis", "樫"},
	} {
		file, _ := c.as.NewEncoder().Bytes([]byte(strings.Repeat("Oak\r\n", 400) + c.label))
		if got := told(FromFile(t.Context(), file, c.named, Columns{})); !strings.HasSuffix(got, "Oak*1|"+c.label+"*1") {
			t.Errorf("%v gives …%s", c.as, got[max(len(got)-80, 0):])
		}
	}
	if got := told(FromFile(t.Context(), []byte("Oak"), "ansi", Columns{})); !strings.Contains(got, "not an encoding") {
		t.Error(got)
	}
}

func TestJSON(t *testing.T) {
	for text, want := range map[string]string{
		`["Oak", {"label":" Elm ","weight":3}, {"label":"Ash","weight":"2"}, {"label":"Yew","weight":null}]`: "Oak*1|Elm*3|Ash*2|Yew*1",
		`["Oak", {"label":"Elm","weight":1.5}]`: `Entrant 2: the weight "1.5"`,
		`["", "Oak", " "]`:                      "Entrant 1: the name is missing. Entrant 3: the name is missing.",
		`[{"label":"Elm","weight":0}]`:          "gives no chance",
		`[{"name":"Elm"}]`:                      `Entrant 1: it must be a text`,
		`["Oak", null]`:                         "Entrant 2: the name is missing",
		`[]`:                                    "no entrants",
		`{"label":"Elm"}`:                       "must be a list",
	} {
		if got := told(FromJSON(t.Context(), []byte(text))); !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestThePreviewCountsRepeatsInAnyCase(t *testing.T) {
	text := "name,weight\nOak,2\nElm,1\nOAK,3\n"
	for n := range 2 * 60 {
		text += fmt.Sprintf("Ash %d,1\n", n/2)
	}
	list, _ := FromFile(t.Context(), []byte(text), "", Columns{Repeats: "separate"})
	p := list.Preview()
	if got := fmt.Sprint(p.Count, p.TotalWeight, p.RepeatedCount, len(p.Repeated), p.Repeated[0], len(p.First), p.Headings); got != "123 126 61 50 {Oak 2 [2 4]} 10 [name weight]" {
		t.Error(got)
	}
	if want := `Names are from "name". Weights are from "weight".`; p.Reading != want {
		t.Error(p.Reading)
	}
}

func FuzzList(f *testing.F) {
	for _, c := range readable {
		f.Add(c.text, "", "")
	}
	f.Add(`["Oak",{"label":"Elm","weight":3}]`, "2+1", "none")
	f.Fuzz(func(t *testing.T, text, label, weight string) {
		fromJSON, _ := FromJSON(context.Background(), []byte(text))
		list, err := FromFile(context.Background(), []byte(text), "", Columns{Label: label, Weight: weight})
		if err == nil && len(list.Entrants) == 0 {
			t.Error("an empty list was read")
		}
		for _, entrant := range append(list.Entrants, fromJSON.Entrants...) {
			if clean, err := accounts.Clean("label", entrant.Label, MaxLabel); err != nil || clean != entrant.Label || entrant.Weight == 0 {
				t.Errorf("%+v was read", entrant)
			}
		}
	})
}

// Each member of a list that is read has a name or an address, and can be stored.
func FuzzMembers(f *testing.F) {
	f.Add("Member no,First name,Surname,E-mail\n7,Ana,Oak,ana@club.example\n8,Ben,Elm,", "")
	f.Add("1. Ana Oak <ana@club.example>\n2. Ben Elm", "none")
	f.Add("No;Name\n12;Ana\n40;Ben", "1")
	f.Add("ana.oak@club.example\nben@club.example", "")
	f.Fuzz(func(t *testing.T, text, id string) {
		members, _ := MembersOf(FromFile(t.Context(), []byte(text), "", Columns{ID: id}.ForMembers()))
		for _, member := range members {
			if _, unfit := accounts.Clean("name", member.Name, accounts.MaxName); unfit != nil && (member.Name != "" || member.Email == "") {
				t.Errorf("%+v was read: %v", member, unfit)
			}
		}
	})
}
