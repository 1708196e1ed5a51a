package reader_test

import (
	"testing"

	"github.com/baize/baize/internal/lottery/reader"
)

func TestDatesWithUnits(t *testing.T) {
	for _, date := range []string{"2024年1月16日", "2024年01月16日(火)", "2024년 1월 16일"} {
		file, _, err := reader.Read(t.Context(), "draws.csv", []byte("Mega Millions,"+date+",3,14,25,36,47,8"), reader.Options{})
		if err != nil || file.Draws[0].Date != "2024-01-16" {
			t.Errorf("%s gives %v, %v", date, file.Draws, err)
		}
	}
}
