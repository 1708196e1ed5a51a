package admin

import "regexp"

// formulaStart matches where a spreadsheet could begin a cell with a formula. That is not only at
// the start of a field: in much of the world, a spreadsheet splits a CSV file at semicolons.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s\p{Z}"]*[-=+@－＝＋＠])`)

// asText puts an apostrophe before anything that a spreadsheet would take for a formula.
func asText(cell string) string { return formulaStart.ReplaceAllString(cell, "$1'$2") }
