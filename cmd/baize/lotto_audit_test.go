package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestLottoAudit(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file := func(name, text string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	const rows = "Saved by hand\nDate,Numbers,Mega Ball\n01/09/2024,3 14 25 36 47,8\n01/12/2024,1 9 20 41 70,25\n"
	whole := file("whole.csv", rows+"01/16/2024,11 12 33 54 65,4\n")
	gap := file("gap.csv", rows+"01/19/2024,11 12 33 54 65,4\n")
	unsure := file("unsure.csv", rows)
	powerball := file("powerball.csv", "2024-01-13,10 20 30 40 50 6\n")

	out, notes := baize(t, exitFine, "lotto", "audit", whole, "--json")
	wantText(t, out, `"lottery":"megamillions"`, `"draws":3`)
	wantText(t, notes, `whole.csv: line 1: passed over "Saved by hand"`)
	out, _ = baize(t, exitFound, "lotto", "audit", gap)
	wantText(t, out, "2024-01-16")
	baize(t, exitFine, "lotto", "audit", unsure, "--dates", "month-first", "--lottery", "megamillions")
	out, _ = baize(t, exitFine, "lotto", "audit", powerball, "--pool", "6/59", "--json")
	wantText(t, out, `"lottery":"6/59"`)

	for want, args := range map[string][]string{
		"--dates day-first":                 {unsure},
		"one lottery at a time":             {whole, powerball},
		"absent.csv":                        {filepath.Join(dir, "absent.csv")},
		"megamillions, megasena, powerball": {whole, "--lottery", "keno"},
		"day-first or month-first":          {whole, "--dates", "us"},
		"is not a pool":                     {whole, "--pool", "49/6"},
		"not both":                          {whole, "--pool", "6/49", "--lottery", "powerball"},
	} {
		_, refusal := baize(t, exitUnable, append([]string{"lotto", "audit"}, args...)...)
		wantText(t, refusal, want)
	}
}
