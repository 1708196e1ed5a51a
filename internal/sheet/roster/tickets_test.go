package roster

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/baize/baize/internal/sheet"
)

func soldIn(list List, err error) string {
	if err != nil {
		return err.Error()
	}
	return strings.Join(lo.Map(list.Entrants, func(e Entrant, _ int) string { return e.Label + ":" + e.Sold }), "|")
}

func TestSoldTicketsAsOrganisersWriteThem(t *testing.T) {
	const most, anaAndBen = ":1-16,18-229,241-500", "Ana:101-105|Ben:110"
	const beside, twoStubs = "beside the names", "Ana:101|Ben:350"
	for _, c := range []struct{ text, asked, want string }{
		{"1-500, except 17 and 230-240", "", most},
		{"\ufeffTickets 1 to 500 (not sold: 17, 230 – 240).\r\n", "", most},
		{"001-500\nexcept #17\nexcept 230-240", "", most},
		{`"1-500, except 17 and 230-240"`, "", most},
		{"000-099; 200-299", "", ":0-99,200-299"},
		{"Tickets\n1-5\n9", "", ":1-5,9"},
		{"350\n17\n4", "", "350:350|17:17|4:4"},
		{"Ticket 350\nTicket 17", "", "Ticket 350:350|Ticket 17:17"},
		{"Ticket\n350\n17", "", "350:350|17:17"},
		{"Stub,Name\n101,Ana\n102,Ana\n350,Ben", "", "Ana:101|Ana:102|Ben:350"},
		{"Name;Ticket numbers\nAna;101-105\nBen;110", "", anaAndBen},
		{"Name,Tickets\nAna,\"101-106, except 106\"\nBen,110", "", anaAndBen},
		{"Ana\t101-105\nBen\t110", "", anaAndBen},
		{"Ana 101-105\nBen 110", "beside the names", anaAndBen},
		{"101,Ana\n350,Ben", "seem to be ticket numbers", "Ana:101|Ben:350"},
		{"Name,Tickets,Ticket numbers\nAna,5,101-105\nBen,1,110", "Choose which the draw goes by", anaAndBen},
		{"Name,Ticket number\nAna,7700900123\nBen,7700900456", "would be public", "Ana:7700900123|Ben:7700900456"},
		{"Stub,Name\n1,Ana\n2,\n3,Ben\n4,unsold", "may not have been sold", "Ana:1|Ben:3"},
		{"555-0100\n555-0199", "", "555-0100:|555-0199:"},
		{"#1-#100", "", ":1-100"},
		{"No. 1 to No. 100, except #7 - #9", "", ":1-6,10-100"},
		{"4, 17, 350", "", ":4,17,350"},
		{"Name,Stubs\nAna,#101-#105\nBen,#110", "", anaAndBen},
		{"Ticket no.,Name\n#101,Ana\n#350,Ben", "", twoStubs},
		{"#101,Ana\n#350,Ben", "seem to be ticket numbers", twoStubs},
		{"Ticket 101,Ana\nTicket 350,Ben", beside, twoStubs},
		{"Ana;Reyes;2\nBen;Okafor;3\nCy;Lund;1", "", "Ana Reyes:|Ben Okafor:|Cy Lund:"},
		{"101 - Ana\n350 - Ben", beside, twoStubs},
		{"#101 Ana\n#350 Ben", beside, twoStubs},
		{"101. Ana\n350. Ben", beside, twoStubs},
		{"101) Ana\n350) Ben", beside, twoStubs},
		{"101 Ana\n350 Ben", beside, twoStubs},
		{"Ticket 101: Ana\nTicket 350: Ben", beside, twoStubs},
		{"- Ana (#101)\n- Ben (#350)", beside, twoStubs},
		{"Ana 101\nBen 350", beside, twoStubs},
		{"Spring raffle 2026\n101 - Ana\n350 - Ben\n351 -", beside, twoStubs},
		{"7 - Reyes, Ana\n3 - Okafor, Ben", beside, "Reyes, Ana:7|Okafor, Ben:3"},
		{"Ana 1001\nBen 1350", beside, "Ana:1001|Ben:1350"},
		{"11 Ana\n12 Ben\n13 Ana", beside, "Ana:11|Ben:12|Ana:13"},
		{"Ana: 1, 2, 3", beside, "Ana:1-3"},
		{"Ana: 1, 2, 3\nBen: 4, 5, 6", beside, "Ana:1-3|Ben:4-6"},
		{"Ana: 101 to 104 and 105\nBen: 110", beside, anaAndBen},
		{"Ana,1,2,3\nBen,4", beside, "Ana:1-3|Ben:4"},
		{"Name,Paid\nAna 101-105,yes\nBen 110,yes", beside, anaAndBen},
		{"1. Ana\n2. Ben\n3. Cy", "", "Ana:|Ben:|Cy:"},
		{"3 Ana\n1 Ben", "a count of chances", "Ana:|Ben:"},
		{"3 x Ana\n1 x Ben", "a count of chances", "Ana:|Ben:"},
		{"A1 Ana\nB1 Ben", "tickets that have letters", "A1 Ana:|B1 Ben:"},
		{"Stub,Name\nA1,Ana\nB1,Ben", "not numbers alone", "Ana:|Ben:"},
		{"Stub,Name\n101.0,Ana\n350.0,Ben", "", twoStubs},
		{"Stub,Name,Remarks\n101,Ana,seen\n350,Ben,seen", "", twoStubs},

		{"Stub,Name\n999,Ana\n\"1,200\",Ben", "", `Line 3: "1,200" can be read as one number or as two`},
		{"Stub,Name\n999,Ana\n1 200,Ben", "", "one number or as two"},
		{"Stub,Name\n999,Ana\n,Ben\n7,Cy", "", "Line 3: it has no ticket number"},
		{"500", "", "if it is a number of tickets, write their range"},
		{"500 tickets", "", "if it is a number of tickets, write their range"},
		{"Tickets\n500", "", "if it is a number of tickets, write their range"},
		{"A1-A100", "", "a range of tickets with letters"},
		{"Ana: A1-5\nBen: A6-9", "", "a range of tickets with letters"},
		{"1-1,000", "", "one number or as two"},
		{"1-2,500", "", "one number or as two"},
		{"1-5, 3", "", "ticket 3 is sold twice."},
		{"101-5", "", "runs backwards"},
		{"1-100 except 170", "", "ticket 170 is excepted, but is not among"},
		{"1-3 except 1-3", "", "every ticket is excepted"},
		{"1-999999999999", "", "passes 100,000 tickets"},
		{"Name,Stubs\nAna,1-5\nBen,5-6", "", "Line 3: ticket 5 is sold twice, here and in row 2"},
		{"Name,Stubs\nAna,1-5\nBen,B7", "", `Line 3: "B7" does not name tickets`},
	} {
		list, err := FromFile(t.Context(), []byte(c.text), "", Columns{})
		if question, asked := errors.AsType[*sheet.QuestionError](err); c.asked != "" && asked && strings.Contains(question.Excerpt.Cause, c.asked) {
			p := question.Excerpt.Proposal
			list, err = FromFile(t.Context(), []byte(c.text), "", Columns{Label: p.Label, Weight: p.Weight, Tickets: p.Tickets, Skip: p.Skip})
		} else if c.asked != "" {
			t.Errorf("%q gives %q, want a question about %q", c.text, soldIn(list, err), c.asked)
			continue
		}
		if got := soldIn(list, err); got != c.want && (err == nil || !strings.Contains(got, c.want)) {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestSoldTicketsInJSON(t *testing.T) {
	for text, want := range map[string]string{
		`[{"label":"Ana","tickets":"101-105,110"},{"tickets":7}]`: "Ana:101-105,110|:7",
		`[{"tickets":"1-2,500"}]`:                                 ":1-2,500",
		`[{"tickets":"1-3"},{"label":"Ben","tickets":"3"}]`:       "ticket 3 is sold twice",
		`[{"tickets":"1","weight":2}]`:                            "both",
		`[{"tickets":"1"},"Ben"]`:                                 "every entrant",
		`[{"tickets":"1-60000"},{"tickets":"70000-110000"}]`:      "passes 100,000 tickets",
	} {
		if got := soldIn(FromJSON(t.Context(), []byte(text))); !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

// Tickets that are read are written in a form that reads as the same tickets.
func FuzzTicketRanges(f *testing.F) {
	for _, text := range []string{"101-105,110", "Tickets 1 to 500 (not sold: 17, 230 – 240).", "No. 1 to No. 100, except #7 - #9", "٤, ١٧", "1-999999999999"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tickets, cause := readTickets(text)
		if cause != "" {
			return
		}
		if len(tickets) == 0 || len(tickets) > MaxEntrants || !slices.IsSorted(tickets) {
			t.Fatalf("%q is read as %d tickets, or out of order", text, len(tickets))
		}
		tickets = slices.Compact(tickets) // the list refuses a ticket that is named twice
		if again, cause := readTickets(tickets.String()); !slices.Equal(again, tickets) {
			t.Errorf("%q is written as %q, which is read otherwise: %s", text, tickets, cause)
		}
	})
}

// In a list that is read, no ticket is sold twice, and each is one chance.
func FuzzTicketList(f *testing.F) {
	f.Add("Name;Ticket numbers\nAna;101-105\nBen;110", "")
	f.Add("Stub,Name\n1,Ana\n2,\n3,Ben\n4,unsold", "1")
	f.Add("101 - Ana\n#350 Ben\nCy: 1, 2, 3", "typed")
	f.Add(`[{"label":"Ana","tickets":"1-5,9"},{"tickets":"6"}]`, "")
	f.Fuzz(func(t *testing.T, text, column string) {
		fromJSON, jsonErr := FromJSON(t.Context(), []byte(text))
		fromFile, fileErr := FromFile(t.Context(), []byte(text), "", Columns{Tickets: column})
		for i, list := range []List{fromJSON, fromFile} {
			sold := lo.FlatMap(list.Entrants, func(e Entrant, _ int) []int64 { return e.Tickets })
			weight := lo.SumBy(list.Entrants, func(e Entrant) int { return int(e.Weight) })
			if isRead := []error{jsonErr, fileErr}[i] == nil; isRead && len(sold) > 0 && (len(lo.Uniq(sold)) != len(sold) || weight != len(sold)) {
				t.Errorf("%q is read as %s", text, soldIn(list, nil))
			}
		}
	})
}
