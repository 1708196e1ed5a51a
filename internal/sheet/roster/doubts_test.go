package roster

import (
	"strings"
	"testing"
)

func TestRowsAndNumbersThatStandOutAreAskedAbout(t *testing.T) {
	for _, c := range []struct{ text, cause, want string }{
		{"Instagram\n@ana\n@ben_o", "a header or an entrant", "@ana*1|@ben_o*1"},
		{"FINAL ROUND\nAna Reyes\nBen Okafor", "a header or an entrant", anaAndBen},
		{"Finalists\n山田\n佐藤", "a header or an entrant", "山田*1|佐藤*1"},
		{"Name,Tickets\nAna Reyes,1\nBen Okafor,3\nRazem,4", "could be a total", oneAndThree},
		{"Name,Tickets\nAna,1\nBen,3\nCy,2\nRazem,6", "could be a total", "Ana*1|Ben*3|Cy*2"},
		{"Name,Tickets\nAna Reyes,1\nBen Okafor,3\nMonday,4\nCy Lund,2\nDi Wu,5\nTuesday,7\nTotal,11", "Line 7", oneAndThree + "|Cy Lund*2|Di Wu*5"},
		{"Name,Tickets\nAna Reyes,1\nBen Okafor,3\nCy Lund,4", "", oneAndThree + "|Cy Lund*4"},
		{"Ana Reyes,34\nBen Okafor,51", "nothing says what they are", anaAndBen},
		{"Ana Reyes,1\nBen Okafor,2\nCy Lund,3", "nothing says what they are", anaAndBen + "|Cy Lund*1"},
		{"Name,Tickets\nAna Reyes,1\nCy Lund (refunded),2\nBen Okafor,3", "refunded", oneAndThree},
		{"Tickets,Joined\n1,2024-01-16\n3,2024-02-17", "No column holds names", "2024-01-16*1|2024-02-17*3"},
		{"Ana Reyes\nN/A\nBen Okafor\n#REF!", `Line 2, "N/A", has no name`, anaAndBen},
		{"Name,Stan\nAna Reyes,opłacone\nCy Lund,zwrot\nBen Okafor,opłacone", `Line 3, "Cy Lund zwrot", differs from most rows in "Stan"`, anaAndBen},
		{"Name,Status\nAna Reyes,maksettu\nBen Okafor,maksettu\nCy Lund,hyvitetty", "differs from most rows", anaAndBen},
		{"Name,Status\nAna Reyes,Attending\nBen Okafor,Attending\nCy Lund,Checked In", "", anaAndBen + "|Cy Lund*1"},
		{"Name,Town\nAna Reyes,Hull\nBen Okafor,York\nCy Lund,Bath", "", anaAndBen + "|Cy Lund*1"},
		{"Name,Tickets\nAna Cancel,1\nBen Okafor (Jr),3", "", "Ana Cancel*1|Ben Okafor (Jr)*3"},
	} {
		wantList(t, []byte(c.text), c.cause, c.want)
	}
}

// A heading that is shaped like a name cannot be told from one.
func TestThePreviewSaysThatTheFirstLineIsAnEntrant(t *testing.T) {
	list, err := FromFile(t.Context(), []byte("Team Captain\nAna Reyes\nBen Okafor"), "", Columns{})
	if reading := list.Preview().Reading; err != nil || !strings.Contains(reading, `"Team Captain" is an entrant`) {
		t.Errorf("the preview says %q, %v", reading, err)
	}
}

func TestAColumnThatHasOnlyItsHeadingCanBeChosen(t *testing.T) {
	for _, c := range []struct {
		chosen Columns
		want   string
	}{
		{Columns{Label: "Notes"}, "Line 2: the name is missing. Line 3: the name is missing."},
		{Columns{Weight: "Notes"}, anaAndBen},
		{Columns{Label: "Notes"}.ForMembers(), "Line 2: the name is missing. Line 3: the name is missing."},
		{Columns{ID: "Notes"}.ForMembers(), anaAndBen},
	} {
		if got := told(FromFile(t.Context(), []byte("Name,Notes\nAna Reyes,\nBen Okafor,"), "", c.chosen)); got != c.want {
			t.Errorf("%+v gives %q, want %q", c.chosen, got, c.want)
		}
	}
}

func TestRowsThatAreAddedUpKeepTheirWeightThoughTheirLabelsAreNumbers(t *testing.T) {
	if got, want := told(FromFile(t.Context(), []byte("101\n101\n102"), "", Columns{Repeats: "add"})), "101*2|102*1"; got != want {
		t.Errorf("the list is %q, want %q", got, want)
	}
}
