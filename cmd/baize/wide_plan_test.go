package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// This file says what BenchmarkWide asks of a house. A GET route or a page needs no entry here.
// Any other route needs one in writes or untimed, and a command one in commandLines or untimed.
// A word in angle brackets is filled in for each house by subject.fill.

// trial is one way to call a route.
type trial struct {
	// route is a method and a path's pattern.
	route, path, body string
	// byNewcomer sends it as a player who has just joined. Otherwise the regular does, or an admin.
	byNewcomer bool
}

const because = `{"reason":"a benchmark"}`

// writes gives the body of each route that is no GET, and in path what takes the place of its parameter.
var writes = map[string]trial{
	"POST /players":                        {body: `{"name":"Sam"}`},
	"PATCH /me":                            {body: `{"name":"Sam"}`, byNewcomer: true},
	"DELETE /me":                           {byNewcomer: true},
	"POST /me/notices/read":                {body: `{"through":1}`},
	"POST /me/links":                       {byNewcomer: true},
	"POST /me/recovery-code":               {byNewcomer: true},
	"POST /me/sign-out":                    {body: `{}`, byNewcomer: true},
	"POST /sessions":                       {body: `{"code":"<new code>"}`},
	"POST /sessions/preview":               {body: `{"code":"<new code>"}`},
	"POST /games":                          {body: `{"kind":"deal_tracker"}`, byNewcomer: true},
	"POST /games/{id}/moves":               {path: "<new game>", body: `{"type":"leave"}`},
	"POST /games/{id}/next":                {path: "<ended table>", body: `{}`, byNewcomer: true},
	"PUT /games/{id}/bots":                 {path: "<new table>", body: `{"count":1}`},
	"PATCH /admin/games/{id}":              {path: "<new tournament>", body: `{"season":"<first of /api/v1/seasons>"}`},
	"POST /admin/games/{id}/end":           {path: "<new game>", body: because},
	"POST /admin/games/{id}/void":          {path: "<new game>", body: because},
	"POST /admin/players/{id}/credit":      {path: "<regular>", body: `{"cents":1,"reason":"a benchmark"}`},
	"POST /admin/players/{id}/debit":       {path: "<regular>", body: `{"cents":1,"reason":"a benchmark"}`},
	"POST /admin/players/{id}/ban":         {path: "<new player>", body: because},
	"POST /admin/players/{id}/unban":       {path: "<banned player>", body: because},
	"POST /admin/players/{id}/links":       {path: "<new player>", body: because},
	"DELETE /admin/players/{id}/name":      {path: "<new player>"},
	"PUT /admin/members/{outside_id}":      {path: "<unique>", body: `{"name":"Sam"}`},
	"POST /admin/contests":                 {body: newContest},
	"POST /admin/contests/{id}/stop":       {path: "<new series>", body: because},
	"POST /admin/contests/{id}/void":       {path: "<new series>", body: because},
	"POST /admin/contests/{id}/disqualify": {path: "<entered contest>", body: ruling},
	"POST /admin/contests/{id}/reinstate":  {path: "<ruled contest>", body: ruling},
	"POST /admin/seasons":                  {body: `{"title":"A season"}`},
	"POST /admin/draws":                    {body: `{"closes_in":"1s"}`},
	"POST /admin/raffles":                  {body: newRaffle},
	"POST /admin/raffles/preview":          {body: newRaffle},
	"POST /admin/raffles/{id}/void":        {path: "<new raffle>", body: because},
	"POST /admin/raffles/{id}/redraw":      {path: "<drawn raffle>", body: `{"prize":1,"closes_in":"1s","reason":"a benchmark"}`},
	"DELETE /admin/raffles/{id}/entrants":  {path: "<drawn raffle>"},
	"POST /admin/results/correct":          {body: `{"lottery":"powerball","date":"2001-01-03","white":[1,2,3,4,5],"specials":[<ball>],"reason":"a benchmark"}`},
	"PATCH /admin/settings":                {body: `{"name":"<unique>"}`},
	"DELETE /admin/settings/logo":          {},
	"PATCH /admin/players/{id}":            {path: "<new player>", body: `{"name":"","name_locked":true}`},
	"POST /admin/members":                  {body: `{"entrants":["<unique>"]}`},
	"POST /admin/members/preview":          {body: `{"entrants":["<unique>"]}`},
	"POST /admin/first-steps":              {body: `{"step":"backups"}`},
	"POST /admin/staff":                    {body: `{"name":"Visitor","role":"auditor"}`},
	"POST /admin/revocations":              {body: `{"name":"Visitor"}`},
}

const (
	ruling     = `{"player":"<regular>","reason":"a benchmark"}`
	newContest = `{"title":"A cup","kind":"deal","closes_in":"1s"}`
	newRaffle  = `{"title":"<unique>","prizes":["A mug"],"closes_in":"1s","entrants":[{"label":"<unique>"},{"label":"Bo"},{"label":"Cy"}]}`
)

// commandLines are run in this order. Those that take a server or a folder get the house's.
var commandLines = []string{
	"doctor <remote>", "token --role auditor --name Visitor --data <data>", "revoke --name Visitor <remote>", "replay <old game> <remote>",
	"watch --once --server <url> --out <scratch>/seen.jsonl", "lotto import <scratch>/powerball.csv <remote>",
	"export <remote>", "verify <scratch>/export", "rebuild <remote>", "backup <scratch>/house.zip <remote>",
	"restore <scratch>/house.zip --data <scratch>/restored",
}

// untimed says why a route, page or command has no trial of its own.
var untimed = map[string]string{
	"GET /admin/log":                  "baize export calls it",
	"POST /admin/rebuild":             "baize rebuild calls it",
	"POST /admin/snapshots":           "baize backup calls it",
	"POST /admin/backups":             "it does the work of baize backup",
	"POST /admin/imports":             "baize lotto import calls it",
	"POST /admin/audit":               "it is timed to its end, after the commands",
	"POST /admin/clock/confirm":       "it reads no history, and needs a clock that has leapt",
	"POST /admin/draws/{id}/roll":     "it is one move in a game that is in memory",
	"POST /admin/raffles/{id}/roll":   "it is one move in a game that is in memory",
	"POST /me/refill":                 "it reads one wallet, which must be empty",
	"DELETE /me/sign-ins/{id}":        "it does the work of POST /me/sign-out",
	"GET /log/cosigned":               "it gives one note from memory, and needs witnesses",
	"POST /admin/members/invitations": "it grows with those who have not come in, of whom the benchmark makes more",
	"PUT /admin/settings/logo":        "it stores one picture, and reads no history",
	"page /logo/:id":                  "it gives one picture from memory",
	"page /assets":                    "the files are part of the program",
	"page /admin/sign-in":             "it checks one token",
	"page /admin/sign-out":            "it ends one token",
	"baize serve":                     "its start is timed before the requests",
	"baize bench":                     "it makes a house of its own",
	"baize simulate":                  "it needs no house",
	"baize solve":                     "it needs no house",
	"baize lotto audit":               "it needs no house",
	"baize lotto check":               "it needs no house",
}

// pathValues gives the things that can follow each word of a path. After any other word comes the first item of that list.
var pathValues = map[string][]string{
	"games": {"<old game>", "<live game>", "<table>", "<holdem>", "<draw>"}, "tables": {"<table>"}, "draws": {"<draw>"}, "raffles": {"<raffle>"},
	"contests": {"<contest>"}, "players": {"<regular>", "<lapsed>"}, "leaderboards": {"blackjack", "klondike"}, "play": {"blackjack"},
	"docs": {"swagger-ui.css"}, "seasons": {"<first of /api/v1/seasons>"},
}

var bothEnds = []string{"<first day>", "<last day>"}

// queryValues has a common and a rare value for each parameter whose schema does not say what it takes.
var queryValues = map[string][]string{
	"from": bothEnds, "to": bothEnds, "played_from": bothEnds, "played_to": bothEnds, "date": bothEnds,
	"integer from": {"5"}, "integer to": {"<late seq>"}, "integer after": {"<late seq>"},
	"kind": {"blackjack", "klondike", "raffle"}, "variant": {"draw1-standard"}, "type": {"started"}, "related": {"<raffle>"},
	"player": {"<regular>", "<lapsed>"}, "by": {"Ash", "founder"}, "q": {"mar", "nobody", "player", "<lapsed>"},
	"lottery": {"powerball"}, "era": {"2005", "2025"}, "white": {"3,14,25,36,41"}, "specials": {"8"},
}

// parameter is one of an operation in openapi.json.
type parameter struct {
	Name, In string
	Required bool
	Example  json.RawMessage
	Schema   struct {
		Type             json.RawMessage
		Enum             []json.RawMessage
		Default, Minimum json.RawMessage
	}
}

// settings lists the ways to set a query parameter, each as name=value.
func (p parameter) settings() (all []string) {
	unquote := func(value json.RawMessage) string { return strings.Trim(string(value), `"`) }
	kind := unquote(p.Schema.Type)
	values := queryValues[strings.TrimPrefix(kind+" ", "string ")+p.Name]
	switch {
	case p.Schema.Enum != nil:
		values = nil
		for _, value := range p.Schema.Enum {
			values = append(values, unquote(value))
		}
	case kind == "boolean":
		values = []string{"true"}
	case values == nil && queryValues[p.Name] != nil:
		values = queryValues[p.Name]
	case values == nil:
		values = []string{cmp.Or(unquote(p.Example), unquote(p.Schema.Default), unquote(p.Schema.Minimum), "1")}
	}
	for _, value := range values {
		all = append(all, p.Name+"="+value)
	}
	return all
}

// queries gives a route's required parameters alone, with each filter, and with each pair of filters.
func queries(parameters []parameter) []string {
	var required []string
	var filters [][]string
	for _, p := range parameters {
		switch {
		case p.In != "query" || p.Name == "cursor":
		case p.Name == "limit": // a page that a small house can fill too
			required = append(required, "limit=10")
		case p.Required:
			required = append(required, p.settings()[0])
		default:
			filters = append(filters, p.settings())
		}
	}
	with := func(more ...string) string { return strings.Join(slices.Concat(required, more), "&") }
	all := []string{with()}
	for i, filter := range filters {
		for _, first := range filter {
			all = append(all, with(first))
			for _, second := range slices.Concat(filters[:i]...) {
				all = append(all, with(second, first))
			}
		}
	}
	return all
}

var pathParameter = regexp.MustCompile(`\{\w+\}|:\w+`)

// paths fills in a pattern's parameters in every way.
func paths(pattern string) (all []string) {
	at := pathParameter.FindStringIndex(pattern)
	if at == nil {
		return []string{pattern}
	}
	list := pattern[:at[0]-1]
	values := pathValues[list[strings.LastIndex(list, "/")+1:]]
	if values == nil {
		values = []string{"<first of " + web.Prefix + strings.TrimPrefix(list, web.Prefix) + ">"}
	}
	for _, value := range values {
		all = append(all, paths(list+"/"+value+pattern[at[1]:])...)
	}
	return all
}

// planTrials walks the API's routes, the pages and the commands, and fails for any that is not provided for. The reads come first.
func planTrials(t testing.TB) []trial {
	var reads, changes []trial
	unused := maps.Clone(untimed)
	isTimed := func(name string) bool {
		delete(unused, name)
		return untimed[name] == ""
	}
	text, err := os.ReadFile("../../docs/openapi.json")
	must(t, err)
	var document struct {
		Paths map[string]map[string]struct{ Parameters []parameter }
	}
	must(t, json.Unmarshal(text, &document))
	for _, pattern := range slices.Sorted(maps.Keys(document.Paths)) {
		for _, method := range slices.Sorted(maps.Keys(document.Paths[pattern])) {
			route := strings.ToUpper(method) + " " + strings.TrimPrefix(pattern, web.Prefix)
			write, isKnown := writes[route]
			switch {
			case !isTimed(route):
			case method == "get":
				for _, path := range paths(pattern) {
					for _, query := range queries(document.Paths[pattern][method].Parameters) {
						reads = append(reads, trial{route: route, path: strings.TrimSuffix(path+"?"+query, "?")})
					}
				}
			case isKnown:
				write.route, write.path = route, pathParameter.ReplaceAllString(pattern, write.path)
				changes = append(changes, write)
			default:
				t.Errorf("%s is not timed: add it to writes in wide_plan_test.go, or to untimed with the reason", route)
			}
		}
	}
	for _, page := range listPages(t) {
		if strings.HasPrefix(page, "/assets/") {
			page = "/assets"
		}
		for _, path := range paths(page) {
			if isTimed("page " + page) {
				reads = append(reads, trial{route: "GET page " + page, path: path})
			}
		}
	}
	help, _ := baize(t, exitFine, "--help")
	for _, listed := range regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)  +[A-Z]`).FindAllStringSubmatch(help, -1) {
		runsIt := func(line string) bool { return strings.HasPrefix(line, listed[1]+" ") }
		if isTimed("baize "+listed[1]) && !slices.ContainsFunc(commandLines, runsIt) {
			t.Errorf("baize %s is not timed: add it to commandLines in wide_plan_test.go, or to untimed with the reason", listed[1])
		}
	}
	if len(unused) > 0 {
		t.Errorf("untimed names what does not exist: %q", slices.Sorted(maps.Keys(unused)))
	}
	return append(reads, changes...)
}

// listPages gives every path that the server answers outside the API.
func listPages(t testing.TB) (pages []string) {
	h := ht.Start(t)
	defer h.Stop()
	for _, route := range mountSite(h).Echo.Routes() {
		if !strings.HasPrefix(route.Path, web.Prefix) && (route.Method == http.MethodGet || route.Method == http.MethodPost) {
			pages = append(pages, route.Path)
		}
	}
	slices.Sort(pages)
	return slices.Compact(pages)
}

func (tr trial) String() string {
	method, _, _ := strings.Cut(tr.route, " ")
	return fmt.Sprint(method, " ", strings.TrimPrefix(tr.path, web.Prefix))
}
