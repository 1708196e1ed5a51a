// Package audit checks what a log says against the seeds that it reveals and the rules.
// It needs only events: no server, no database and no secret key.
package audit

import "fmt"

// Verdict is the outcome of an audit, in plain sentences.
type Verdict struct {
	OK       bool     `json:"ok"`
	Checks   []Check  `json:"checks"`
	Unproved []string `json:"unproved" doc:"What this audit does not show."`
}

// Check is one thing that was checked, or that a reader should know.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	Seq    int64  `json:"seq,omitzero" doc:"The event that it is about."`
}

// The names of checks.
const (
	checkSequence   = "sequence"
	checkCommitment = "commitment"
	checkSeed       = "seed"
	checkDealing    = "dealing"
	checkVoid       = "void"
)

func passed(name, format string, args ...any) Check {
	return Check{Name: name, OK: true, Detail: fmt.Sprintf(format, args...)}
}

// failed names the place, since that is what an auditor needs first.
func failed(name string, seq int64, format string, args ...any) *Check {
	return &Check{Name: name, Seq: seq, Detail: fmt.Sprintf("event %d: ", seq) + fmt.Sprintf(format, args...)}
}

func verdictOf(checks []Check, unproved []string) Verdict {
	v := Verdict{OK: true, Checks: checks, Unproved: unproved}
	for _, check := range checks {
		v.OK = v.OK && check.OK
	}
	return v
}

// neverProved is beyond this scheme, whatever the evidence.
const neverProved = "That the players sent these moves, that the house refused no move, and that it told nobody the cards."
