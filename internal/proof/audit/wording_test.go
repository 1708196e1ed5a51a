package audit_test

import (
	"os"
	"strings"
	"testing"

	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/internal/proof/audit"
)

// Two people who verify one file compare their verdicts, so each is held to its exact words.
func TestALineThatCannotBeReadIsToldByItsField(t *testing.T) {
	export, err := os.ReadFile("../../../cmd/baize/testdata/format1/export.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	// The game is not over at event 6, so its facts are read and not dealt again.
	lines := strings.Split(strings.TrimSpace(string(export)), "\n")
	before, sixth, checkpoint := strings.Join(lines[:5], "\n"), lines[5], lines[len(lines)-1]
	const malformed, unreadable = "the line is not a well-formed event: ", "unreadable facts: "
	for _, test := range []struct{ from, to, want string }{
		{`"seq":6,`, `"seq":6,"tip":1,`, malformed + `There is no field "tip" here.`},
		{`"version":2`, `"version":"2"`, malformed + `"version" must be a whole number of ordinary size.`},
		{`"change":-1000`, `"change":-10.5`, malformed + `"chips.0.change" must be a whole number of ordinary size.`},
		{`39.000Z`, `39`, malformed + `"at" must be a string in the documented form.`},
		{sixth, "[6]", malformed + `Expected a JSON object.`},
		{`"seq":6,`, `"seq":6,"seq":6,`, malformed + `This is not valid JSON: duplicate object member name "seq".`},
		{`"balance":19000}],"balance":19000}`, `"bala`, "the line is cut short"},
		{`"hole_dealt"`, `"hole_dealt","tip":1`, unreadable + `There is no field "4.tip" here.`},
		{`"card":"TC"`, `"card":10`, unreadable + `"1.card" must be a string in the documented form.`},
		{`"card":"TC"`, `"card":"10C"`, unreadable + `"10C" is not a card. Write a rank from A23456789TJQK and a suit from CDHS, as in "TD".`},
	} {
		file := before + "\n" + strings.Replace(sixth, test.from, test.to, 1) + "\n" + checkpoint
		verdict, err := audit.Auditor{Catalog: catalog.All()}.Verify(t.Context(), strings.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if first := verdict.Checks[0]; first.OK || first.Seq != 6 || first.Detail != "event 6: "+test.want {
			t.Errorf("with %s the verdict begins %+v, want %s", test.to, first, test.want)
		}
	}
}
