package results_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/baize/baize/internal/lottery/results"
)

// A lottery that is defined can be written and defined again, and its draws can be audited and a ticket checked against them.
func FuzzDefinitionAndTicket(f *testing.F) {
	paths, _ := filepath.Glob("lotteries/*.json") // the pattern is well-formed
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text, "1, 2 3-4;5", "1")
	}
	f.Add([]byte(`{"name":"a","title":"A","eras":[{"from":"2024-01-05","white":{"drawn":2,"balls":9,"from_zero":true},"special":{"drawn":1,"same_drum":true}}],`+
		`"calendar":{"days":[{"day":"Friday","until":"2025-01-01","draws":2}],"moved":[{"from":"2024-01-12","to":"2024-01-13"}]}}`), "0/1", "2")
	f.Fuzz(func(t *testing.T, text []byte, white, specials string) {
		lottery, err := results.Define(text)
		if err != nil {
			return
		}
		written, err := json.Marshal(lottery)
		if err != nil {
			t.Fatal(err)
		}
		again, err := results.Define(written)
		if diff := cmp.Diff(lottery, again, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatalf("%s is defined otherwise: %v\n%s", written, err, diff)
		}
		files := []results.File{{Name: "draws", Lottery: lottery}}
		for _, era := range lottery.Eras {
			files[0].Draws = append(files[0].Draws, lowestDraw(era))
		}
		report := results.Audit(lottery, files)
		report.Write(io.Discard)
		if report.Draws != len(lottery.Eras) {
			t.Fatalf("of a draw in each era, %d count: %+v", report.Draws, report.Findings)
		}
		if checker, err := results.NewChecker(lottery, white, specials); err == nil {
			checker.AddCounted(results.Count(lottery, files))
			checked := checker.Finish()
			checker.Write(io.Discard, checked, 3)
			if checked.Draws != len(lottery.Eras) {
				t.Fatalf("of a draw in each era, the ticket gives %+v", checked)
			}
		}
	})
}

func lowestDraw(era results.Era) results.Draw {
	draw := results.Draw{Date: era.From}
	for i := range era.White.Drawn {
		draw.White = append(draw.White, era.White.Lowest()+i)
	}
	first := era.Special.Lowest()
	if era.Special.SameDrum {
		first += era.White.Drawn
	}
	for i := range era.Special.Drawn {
		draw.Specials = append(draw.Specials, first+i)
	}
	return draw
}
