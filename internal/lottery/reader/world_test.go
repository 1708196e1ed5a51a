package reader_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/lottery/results"
)

func TestColumnsInOtherLanguages(t *testing.T) {
	const stars, sena, german = "2024-01-16 [3 14 25 36 47] [2 9]", "2024-01-13 [3 14 25 36 47 48] []", "2024-01-13 [3 14 25 36 47 48] [0]"
	for _, c := range []struct{ given, lottery, text, want string }{
		{"", "euromillions", "annee_numero_de_tirage;jour_de_tirage;date_de_forclusion;date_de_tirage;boule_1;boule_2;boule_3;boule_4;boule_5;étoile_1;etoile_2;" +
			"boules_gagnantes_en_ordre_croissant;etoiles_gagnantes_en_ordre_croissant;nombre_de_gagnant_au_rang1\n" +
			"2024005;MARDI;17/03/2024;16/01/2024;47;3;14;25;36;9;2;-3-14-25-36-47-;-2-9-;0;", stars},
		{"", "euromillions", "date_de_tirage;boules_gagnantes_en_ordre_croissant;etoiles_gagnantes_en_ordre_croissant\nmar. 16 janv. 2024;-3-14-25-36-47-;-2-9-", stars},
		{"", "euromillions", "Fecha,Números,,,,,Estrellas,\n16 de enero de 2024,3,14,25,36,47,2,9", stars},
		{"", "euromillions", "DrawDate,Ball 1,Ball 2,Prize,Ball 3,Ball 4,Ball 5,Wins,Lucky Star 1,Lucky Star 2\n16-Jan-2024,3,14,7,25,36,47,1,2,9", stars},
		{"euromillions", "euromillions", "Trekkingsdatum;Getal 1;Getal 2;Getal 3;Getal 4;Getal 5;Ster 1;Ster 2\ndinsdag 16 januari 2024;3;14;25;36;47;2;9", stars},
		{"eurojackpot", "eurojackpot", "Concorso;Data estrazione;Numeri;Euronumeri\n5;16 gennaio 2024;3 14 25 36 47;2 9", stars},
		{"eurojackpot", "eurojackpot", "Date,1,2,3,4,5,s1,s2\n2024-01-16,3,14,25,36,47,2,9", stars},
		{"", "eurojackpot", "Eurojackpot\n2024-01-16,3,14,25,36,47,2,9", stars},
		{"megasena", "megasena", "Concurso;Data do Sorteio;Bola1;Bola2;Bola3;Bola4;Bola5;Bola6;Ganhadores 6 acertos\n7;13/01/2024;003;014;025;036;047;048;1", sena},
		{"", "megasena", "Mega-Sena\nData Sorteio;1ª Dezena;2ª Dezena;3ª Dezena;4ª Dezena;5ª Dezena;6ª Dezena\n13/01/2024;3;14;25;36;47;48", sena},
		{"", "lotto6aus49", "Tag;Monat;Jahr;Zahl 1;Zahl 2;Zahl 3;Zahl 4;Zahl 5;Zahl 6;Zusatzzahl;Superzahl\n13;Januar;2024;3;14;25;36;47;48;17;0", german},
	} {
		t.Run(c.text[:12], func(t *testing.T) { wantDraws(t, c.text, as(t, c.given), c.lottery, c.want) })
	}
}

func TestTheNumberOfBallsFollowsTheEra(t *testing.T) {
	text := strings.Repeat("1991-11-30,1,2,3,4,5,6\n", 300) + "1991-12-07,1,2,3,4,5,6,0\n"
	want := append(slices.Repeat([]string{"1991-11-30 [1 2 3 4 5 6] []"}, 300), "1991-12-07 [1 2 3 4 5 6] [0]")
	wantDraws(t, text, as(t, "lotto6aus49"), "lotto6aus49", want...)
	wantRefusal(t, text+"1991-12-14,1,2,3,4,5,6\n", as(t, "lotto6aus49"), "line 302: a draw has 6+1 balls, but this row has 6")
}

func TestAUsersLottery(t *testing.T) {
	club, err := results.Define([]byte(`{"name": "club", "title": "Club Draw", "words": {"white": "Pallo", "special": "Tähti"}, "known_by": ["Tähti"],
		"eras": [{"from": "2020-01-01", "white": {"drawn": 2, "balls": 20}, "special": {"drawn": 1, "balls": 5}}]}`))
	must(t, err)
	o := reader.Options{Known: append(results.BuiltIn(), club)}
	wantDraws(t, "Date,Tahti,Viikko,Pallo 1,Pallo 2\n2024-01-13,4,2,17,9", o, "club", "2024-01-13 [9 17] [4]")
	o.Lottery = &club
	wantRefusal(t, "Date,Numbers,Mega Ball\n2024-01-13,17 9,4", o, "these are Mega Millions results")
}

func TestRealFilesAreToldOrRefusedButNeverMistaken(t *testing.T) {
	for _, name := range []string{"euromillions", "eurojackpot", "uklotto", "canada649", "lotto6aus49"} {
		text := string(gametest.ReadReference(t, "lotto/world/"+name+".csv"))
		if file, err := read(text, reader.Options{}); err != nil || file.Lottery.Name != name {
			t.Errorf("%s is taken for %q: %v", name, file.Lottery.Name, err)
		}
		lines := slices.Collect(strings.Lines(text))
		for from := 1; from+40 < len(lines); from += 331 {
			for _, count := range []int{8, 40} {
				if file, err := read(strings.Join(lines[from:from+count], ""), reader.Options{}); err == nil && file.Lottery.Name != name {
					t.Errorf("%d rows of %s from line %d are taken for %s", count, name, from+1, file.Lottery.Name)
				}
			}
		}
	}
}

func TestACountrysOrderOfDates(t *testing.T) {
	const balls = ",1 2 3 4 5 6 7\n"
	want := func(date string) string { return date + " [1 2 3 4 5] [6 7]" }
	o := as(t, "euromillions")
	wantNotes(t, wantDraws(t, "05/01/2024"+balls, o, "euromillions", want("2024-01-05")))
	wantNotes(t, wantDraws(t, "01/05/2024"+balls, o, "euromillions", want("2024-01-05")), "the dates are read month-first")
	wantNotes(t, wantDraws(t, "03/09/2024"+balls+"01/02/2024"+balls, o, "euromillions", want("2024-09-03"), want("2024-02-01")), "assumed to be day-first")
	wantRefusal(t, "05/01/2024"+balls, as(t, "5/50+2/12"), "cannot be told apart")
}

func TestAUnixTimeGivesTheDrawsOwnDay(t *testing.T) {
	for name, seconds := range map[string]int{"23:00 in New York": 1705464000, "midnight in Berlin": 1705359600} {
		t.Run(name, func(t *testing.T) {
			text := fmt.Sprintf(`[{"drawTime": %d, "numbers": [1, 2, 3, 4, 5, 6]}]`, seconds)
			wantDraws(t, text, as(t, "megamillions"), "megamillions", "2024-01-16 [1 2 3 4 5] [6]")
			wantRefusal(t, text, as(t, "6/49"), "depends on its zone")
		})
	}
}

func TestAmbiguousColumnsAreToldAndCanBeNamed(t *testing.T) {
	for _, c := range []struct{ text, refusal, columns string }{
		{"Date,N1,N2,N3,Ball 1,Ball 2,Ball 3,Bonus\n2024-01-13,7,8,9,1,2,3,4", `"N1", "N2", "N3", "Bonus", or in "Ball 1"`, "white=ball 1-Ball 3"},
		{"Sale date,Event date,Numbers\n2024-01-10,2024-01-13,1 2 3 4", `different dates in "Sale date", "Event date"`, "date=2"},
		{"When,A,B,C,D,E-F\n2024-01-13,9,1,2,3,4", `could be in "A", "B"`, "date=When; white=B,C,5; special=E-F"},
		{"Date,Numbers,,,,\n2024-01-13,9,1,2,3,4", `could be in column 2, 3`, "white=3-5; special=6"},
		{"4;1;2;3;13;x;1;2024", "no column holds dates", "date=8,7,5; white=2-4; special=1"},
		{`[{"on": "2024-01-13", "a": [7, 8, 9], "k": [1, 2, 3], "z": 4}]`, "", "date=on; white=k; special=z"},
	} {
		t.Run(c.columns, func(t *testing.T) {
			o := as(t, "3/20+1")
			wantRefusal(t, c.text, o, c.refusal, "--columns")
			o.Columns = c.columns
			wantDraws(t, c.text, o, "3/20+1", "2024-01-13 [1 2 3] [4]")
		})
	}
	for columns, want := range map[string]string{
		"balls=2":            "does not start with date=",
		"white=2; white=3":   "white= twice",
		"white=":             `no column ""`,
		"date=1; white=1-3":  "named twice",
		"white=3-2":          "runs forwards",
		"white=0":            "from 1 to 4",
		"date=1; white=2-9":  `no column "2-9"`,
		"date=1,2; white=3":  "in one, or in three",
		"date=1; white=Nums": `no column "Nums"`,
	} {
		wantRefusal(t, clean, reader.Options{Columns: columns}, want)
	}
}

func TestAHousesExportIsReadAgain(t *testing.T) {
	const export = `date,white_1,white_2,white_3,white_4,white_5,white_6,mega,state,source,id,rules,closes_at,tickets_sold,jackpot,void_reason,standing,correction_reason
1991-11-30,1,2,3,4,5,6,,drawn,Powerball,lotto6aus49-1991-11-30,,,,,,counts,
2024-01-13,1,2,3,4,5,7,0,drawn,Powerball,lotto6aus49-2024-01-13,,,,,,replaced,Mega Millions
2024-01-13,1,2,3,4,5,8,0,drawn,staff,lotto6aus49-2024-01-13,,,,,,corrected,"EuroMillions, it was
1 2 3 4 5 8"
2024-01-13,1,2,3,4,5,9,3,drawn,b.csv,lotto6aus49-2024-01-13-2,,,,,,conflict,
2024-01-17,,,,,,,,void,staff,lotto6aus49-2024-01-17,,,,,,corrected,Not held
`
	file := wantDraws(t, export, reader.Options{}, "lotto6aus49", "1991-11-30 [1 2 3 4 5 6] []", "2024-01-13 [1 2 3 4 5 8] [0]")
	if len(file.Disputed) != 1 || file.Disputed[0].Numbers() != "1 2 3 4 5 9 + 3" {
		t.Errorf("the disputed results are %v", file.Disputed)
	}
	wantNotes(t, file, `line 3: passed over the row of "2024-01-13", since a correction has replaced it`, "staff said that there was no draw")
	wantRefusal(t, export, as(t, "uklotto"), "these are Lotto 6aus49 results")
	wantRefusal(t, strings.ReplaceAll(export, "lotto6aus49", "club"), reader.Options{}, `results of "club"`)
	wantRefusal(t, strings.Replace(export, "conflict", "odd", 1), reader.Options{}, `line 6: "drawn odd" is not the state and the standing`)
}

func TestAGuessAtTheLotteryIsTold(t *testing.T) {
	file := wantDraws(t, "date;boule_1;boule_2;boule_3;boule_4;boule_5;numero_chance\n13/01/2024;2;9;20;33;41;4\n", reader.Options{},
		"powerball", "2024-01-13 [2 9 20 33 41] [4]")
	wantNotes(t, file, "taken for Powerball by its dates and balls alone")
}

func TestAnExportsConflictsNeverCount(t *testing.T) {
	const export = `Date,White 1,White 2,White 3,White 4,White 5,White 6,State,Source,ID,Standing
2024-01-17,7,8,9,10,11,12,drawn,b.csv,megasena-2024-01-17,conflict
2024-01-17,,,,,,,void,staff,megasena-2024-01-17,corrected
2024-01-13,1,2,3,4,5,7,drawn,b.csv,megasena-2024-01-13,conflict
2024-01-13,1,2,3,4,5,6,drawn,a.csv,megasena-2024-01-13,counts
`
	file := wantDraws(t, export, reader.Options{}, "megasena", "2024-01-13 [1 2 3 4 5 6] []")
	wantNotes(t, file, "line 3: passed over")
	findings := results.Audit(file.Lottery, []results.File{file}).Findings
	if last := findings[len(findings)-1]; last.Kind != results.KindConflict || last.Date != "2024-01-17" {
		t.Errorf("the findings are %+v", findings)
	}
}

func TestThePoolsWordsForItsBalls(t *testing.T) {
	for pool, want := range map[string]string{"6/49": "{white mega}", "5/50+2/12": "{white mega}", "6/49+1": "{main bonus}", "6/49+1/0-9": "{main special}"} {
		if lottery, err := results.ParsePool(pool); err != nil || fmt.Sprint(lottery.Words.OrUsual()) != want {
			t.Errorf("%s has the words %v (%v), want %s", pool, lottery.Words, err, want)
		}
	}
}
