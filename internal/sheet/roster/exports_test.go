package roster

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/baize/baize/internal/sheet"
)

const (
	anaAndBen   = "Ana Reyes*1|Ben Okafor*1"
	oneAndThree = "Ana Reyes*1|Ben Okafor*3"
)

// wantList checks that a file is read at once or, if a cause is given, that it is asked about and then read as proposed.
func wantList(t *testing.T, file []byte, cause, want string) {
	t.Helper()
	list, err := FromFile(t.Context(), file, "", Columns{})
	if cause != "" {
		question, asked := errors.AsType[*sheet.QuestionError](err)
		if !asked || !strings.Contains(question.Excerpt.Cause, cause) {
			t.Errorf("%.200q gives %q, want a question about %q", file, told(list, err), cause)
			return
		}
		p := question.Excerpt.Proposal
		list, err = FromFile(t.Context(), file, "", Columns{Label: p.Label, Weight: p.Weight, Tickets: p.Tickets, Sheet: p.Sheet, Skip: p.Skip, Keep: p.Keep, Repeats: p.Repeats})
	}
	if got := told(list, err); got != want {
		t.Errorf("%.200q gives %q, want %q", file, got, want)
	}
}

func TestExportsThatOrganisersBring(t *testing.T) {
	for _, c := range []struct{ name, cause, want string }{
		{"attendee-number.csv", "", oneAndThree},
		{"attendee-first-last.csv", "", oneAndThree},
		{"raffle-tickets.csv", "", oneAndThree},
		{"markdown.txt", "", oneAndThree},
		{"choice-counts.csv", "", oneAndThree},
		{"attendee-first-last-plain.csv", "", anaAndBen},
		{"member-yes-no.csv", "", anaAndBen},
		{"question-heading.csv", "", anaAndBen},
		{"msforms.csv", "", anaAndBen},
		{"last-is-not-a-total.csv", "", "Ana Reyes*1|Suma*1"},
		{"teams.csv", "outside the table", anaAndBen},
		{"teams-short.csv", "outside the table", anaAndBen},
		{"zoom.csv", "outside the table", anaAndBen},
		{"title-and-footnote.txt", "a title or a note", anaAndBen},
		{"phones-no-header.csv", "numbers in column 2", anaAndBen},
		{"total-entries.csv", `"Total entries"`, "Ana Reyes*3|Ben Okafor*1"},
		{"typed-counts.txt", "x3", "Ana Reyes*3|Ben Okafor*1|Cleo Marsh*10"},
		{"refunded.csv", `Line 3, "Ben Okafor Refunded 3", seems to be refunded`, "Ana Reyes*1"},
		{"paypal-refund.csv", "Line 4", "Ana Reyes*1"},
		{"wrapped.txt", "several parts", "Ana*1|Ben*1|Cleo*1|Dev*1|Eli*1|Fay*1"},
		{"row-per-order.csv", "one person", "Ana*2000|Ben*1"},
		{"ticket-ranges.csv", "", "Ana Reyes*5|Ben Okafor*2"},
		{"ticket-stubs.csv", "", "Ana Reyes*1|Ana Reyes*1|Ben Okafor*1"},
	} {
		file, err := os.ReadFile("testdata/" + c.name)
		if err != nil {
			t.Fatal(err)
		}
		wantList(t, file, c.cause, c.want)
	}
}

func TestOtherListsOfThoseKinds(t *testing.T) {
	const three = anaAndBen + "|Cleo Marsh*1"
	for _, c := range []struct{ text, cause, want string }{
		{"Order ID,Order date,Event name,Buyer name,Ticket type,Ticket quantity,Total paid\n88101,2026-11-01,Gala,Ana Reyes,Standard,1,$5.00\n88102,2026-11-02,Gala,Ben Okafor,VIP,3,$15.00", "", oneAndThree},
		{"Name,Email,Billing Name,Lineitem quantity\n#1001,ana@example.org,Ana Reyes,1\n#1002,ben@example.org,Ben Okafor,3", "", oneAndThree},
		{"Date,Name,Gross,Fee,Quantity\n11/05/2026,Ana Reyes,2.00,-0.36,1\n11/05/2026,Ben Okafor,6.00,-0.47,3", "", oneAndThree},
		{"Zeitstempel;Wie heißt du?\n05.11.2026 19:00;Ana Reyes\n05.11.2026 19:01;Ben Okafor", "", anaAndBen},
		{"Kuka,Sähköposti\nAna Reyes,ana@example.org\nBen Okafor,ben@example.org", "", anaAndBen},
		{"Timestamp,Your name,I am over 18,Number of tickets\n2026-11-05 19:00,Ana Reyes,Yes,1\n2026-11-05 19:01,Ben Okafor,Yes,3", "", oneAndThree},
		{"Member,Surname,Forename\nTRUE,Reyes,Ana\nFALSE,Okafor,Ben", "", anaAndBen},
		{"Participant,Name\n1041,Ana Reyes\n1042,Ben Okafor", "", anaAndBen},
		{"Ana Reyes,ana@example.org\nBen Okafor,ben@example.org", "", anaAndBen},
		{"Ana Reyes,Yes\nBen Okafor,No", "", anaAndBen},
		{"Ana Reyes,555-1234\nBen Okafor,(020) 7946 0000", "", anaAndBen},
		{"1. Ana Reyes\n2. Ben Okafor\n3. Cleo Marsh", "", three},
		{"- Ana Reyes\n- Ben Okafor", "", anaAndBen},
		{"Name         Tickets\nAna Reyes    1\nBen Okafor   3", "", oneAndThree},
		{"Ticket 1\nTicket 2\nTicket 3", "", "Ticket 1*1|Ticket 2*1|Ticket 3*1"},
		{"Ana\nBen\nAna", "", "Ana*1|Ben*1|Ana*1"},
		{"Name,Refunded,Tickets\nAna Reyes,No,1\nBen Okafor,,3", "", oneAndThree},
		{"Name,Tickets\nSmith, Jr,1", "more cells", "Line 2: it has more cells than the list has columns; put quotes around a name with ',' in it."},
		{"Ana Reyes,Member\nBen Okafor,Guest\nCleo Marsh,Member", "", "Ana Reyes, Member*1|Ben Okafor, Guest*1|Cleo Marsh, Member*1"},
		{"Buyer first name,Buyer last name,Attendee first name,Attendee last name\nAna,Reyes,Ana,Reyes\nBen,Okafor,Cleo,Marsh", "The names could be in", anaAndBen},
		{"Who,Town\nAna Reyes,Leeds\nBen Okafor,York", "a header or an entrant", "Ana Reyes, Leeds*1|Ben Okafor, York*1"},
		{"Name,Stubs bought\nAna Reyes,1\nBen Okafor,3", "nothing says what they are", anaAndBen},
		{"Ana Reyes,90210\nBen Okafor,10001", "numbers in column 2", anaAndBen},
		{"Ana Reyes 07700 900123\nBen Okafor 07700 900456", "", "Ana Reyes 07700 900123*1|Ben Okafor 07700 900456*1"},
		{"Volunteers\nAna Reyes\nBen Okafor", "a header or an entrant", anaAndBen},
		{"Helpers\nAna Reyes\nBen Okafor\nCleo Marsh", "a header or an entrant", three},
		{"Harvest Supper\n\nAna Reyes\nBen Okafor\nCleo Marsh", "a title or a note", three},
		{"Names:\nAna Reyes\nBen Okafor", "", anaAndBen},
		{"Ana Reyes\nBen Okafor\nLate entries:\nCleo Marsh", "a title or a note", three},
		{"Ana Reyes\nBen Okafor\nCleo Marsh\nTotal: 3", "Line 4", three},
		{"Ana Reyes\nBen Okafor\nCleo Marsh\nPage 1 of 1", "Line 4", three},
		{"Name,Tickets\nAna Reyes,1\nBen Okafor,3\nExported by the club office,", "Line 4", oneAndThree},
		{"Name,Email\nAna Reyes,ana@example.org\nBen Okafor,ben@example.org\nConfidential", "Line 4", anaAndBen},
		{"Ana Reyes\nBen Okafor (3)", "count of chances", oneAndThree},
		{"1x Ana Reyes\n3x Ben Okafor", "count of chances", oneAndThree},
		{"Ana Reyes - 1 ticket\nBen Okafor - 3 tickets", "count of chances", oneAndThree},
		{"Ana Reyes: 1\nBen Okafor: 3", "count of chances", oneAndThree},
		{"Ana Reyes 1-5\nBen Okafor 6-7", "ticket numbers", "Ana Reyes*5|Ben Okafor*2"},
		{"Ana Reyes,101-105\nBen Okafor,110", "", "Ana Reyes*5|Ben Okafor*1"},
		{"Name,Tickets\nAna Reyes,\"1-3, 9\"\nBen Okafor,4", "", "Ana Reyes*4|Ben Okafor*1"},
		{"Name,Tickets\nAna Reyes,\"101, 102\"\nBen Okafor,350", "ticket numbers", "Ana Reyes*2|Ben Okafor*1"},
		{"Name,Tickets\nAna Reyes,101\nBen Okafor,350", "ticket numbers", anaAndBen},
		{"Name,From,To\nAna Reyes,101,105\nBen Okafor,106,107", "nothing says what they are", anaAndBen},
		{"1-500", "", "*500"},
		{"Name,Order status\nAna Reyes,Completed\nCleo Marsh,Cancelled\nBen Okafor,Completed", "cancelled", anaAndBen},
		{"Name,Paid\nAna Reyes,Yes\nCleo Marsh,No\nBen Okafor,Yes", "not paid", anaAndBen},
		{"Name,Amount refunded\nAna Reyes,0.00\nCleo Marsh,5.00\nBen Okafor,0.00", "refunded", anaAndBen},
		{"Name,Join time\nAna Reyes,19:00\nBen Okafor,19:02\nana reyes,19:40", "one person", anaAndBen},
		{"Ana Reyes; Ben Okafor; Cleo Marsh", "several parts", three},
		{"Ana Reyes, Ben Okafor", "several parts", anaAndBen},
	} {
		wantList(t, []byte(c.text), c.cause, c.want)
	}
}

func TestAWorkbook(t *testing.T) {
	book := excelize.NewFile()
	add := func(name string, rows ...string) []byte {
		_, err := book.NewSheet(name)
		for i, row := range rows {
			err = errors.Join(err, book.SetSheetRow(name, fmt.Sprint("B", i+2), new(strings.Split(row, ","))))
		}
		file, writeErr := book.WriteToBuffer()
		if err := errors.Join(err, writeErr); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	add("Notes", "Kept by the treasurer", "Ask before you change it")
	wantList(t, add("Sales", "Name,Tickets", "Ana Reyes,1", "Ben Okafor,3"), "", oneAndThree)
	wantList(t, add("Last year", "Name,Tickets", "Cleo Marsh,2"), `"Sales" and "Last year"`, oneAndThree)
	if err := book.SetSheetVisible("Last year", false); err != nil {
		t.Fatal(err)
	}
	list, err := FromFile(t.Context(), add("Empty"), "", Columns{})
	if got := told(list, err); got != oneAndThree || !strings.Contains(strings.Join(list.warnings, ""), `hidden sheet "Last year"`) {
		t.Errorf("got %s, with the warnings %q", got, list.warnings)
	}
}
