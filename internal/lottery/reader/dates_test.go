package reader_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/lottery/results"
)

func TestDatesWithUnits(t *testing.T) {
	for _, date := range []string{"2024年1月16日", "2024年01月16日(火)", "2024년 1월 16일"} {
		file, _, err := reader.Read(t.Context(), "draws.csv", []byte("Mega Millions,"+date+",3,14,25,36,47,8"), reader.Options{})
		if err != nil || file.Draws[0].Date != "2024-01-16" {
			t.Errorf("%s gives %v, %v", date, file.Draws, err)
		}
	}
}

func TestAWrittenDateAmongUnixTimesIsNotGuessedAt(t *testing.T) {
	// These are the evenings of 2, 5, 9 and 12 January 2024 in New York.
	const instants = "date,numbers,mega\n1704254400,1 2 3 4 15,6\n1704513600,1 2 3 4 25,7\n1704859200,1 2 3 4 35,8\n1705118400,1 2 3 4 45,9\n"
	lottery, _ := results.BuiltIn().Named("megamillions")
	// In the east, the long number is a time in 2200, which is no plausible year.
	for written, isRefused := range map[string]bool{"16/01/2024": true, "7258111200000": true, "06/02/2024": true, "2024-01-16": false} {
		file, _, err := reader.Read(t.Context(), "a.csv", []byte(instants+written+",1 2 3 4 55,10"), reader.Options{Lottery: &lottery})
		if isRefused && (err == nil || !strings.Contains(err.Error(), "line 6")) || !isRefused && (err != nil || file.Draws[4].Date != "2024-01-16") {
			t.Errorf("%s gives %v, %v", written, file.Draws, err)
		}
	}
}
