// Package audit checks what a log says against the seeds that it reveals and the rules. It needs
// only an export or a game's proof: no server, no database and no secret key.
package audit

import (
	"fmt"
	"io"
	"regexp"

	"github.com/baize/baize/internal/replay"
)

// Verdict is the outcome of an audit, in plain sentences.
type Verdict struct {
	OK              bool      `json:"ok"`
	Incomplete      bool      `json:"incomplete,omitzero" doc:"No check failed, but the game's seed is not revealed, so no card was checked."`
	Checks          []Check   `json:"checks" doc:"Those that failed come first, the earliest event first."`
	Unproved        []string  `json:"unproved" doc:"What this audit does not show."`
	Assurance       Assurance `json:"assurance,omitzero" enum:"house,room,beacon,witnessed" doc:"For a public draw: whom its outcome rests on. A whole log has that of its weakest draw."`
	AssuranceDetail string    `json:"assurance_detail,omitzero" doc:"What that means, in a sentence or two."`
	Fingerprint     string    `json:"fingerprint,omitzero" doc:"For the proof of a draw that is over: the log's root at its last event, in hex. Every proof of the draw gives the same."`
	Key             string    `json:"key,omitzero" doc:"The key that the log names."`
	// Cosigned is the cosigned checkpoint that the file carries, if its log extends that.
	Cosigned string `json:"-"`
	SharedDeals
}

// Check is one thing that was checked, or that a reader should know.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	Seq    int64  `json:"seq,omitzero" doc:"The event that it is about."`
}

// These are the names of checks. A feature declares its own.
const (
	checkFormat     = "format"
	checkSequence   = "sequence"
	checkRoot       = "root"
	checkInclusion  = "inclusion"
	checkSignature  = "signature"
	checkCommitment = "commitment"
	checkSeed       = "seed"
	checkDealing    = "dealing"
	checkWallets    = "wallets"
	checkFrequency  = "frequency"
	checkHistory    = "history"
	checkBeacon     = "beacon"
	checkWitnesses  = "witnesses"

	// These are never failures in themselves. They are listed because a reader should weigh them.
	noteVoid       = "void"
	noteIdle       = "idle"
	noteCredit     = "credit"
	noteDebit      = "debit"
	noteEnded      = "ended"
	noteRestore    = "restore"
	noteOrigin     = "origin"
	noteUnfinished = "unfinished"
)

// neverProved is beyond this scheme, whatever the evidence.
const neverProved = "That the players sent these moves, that the house refused no move, and that it told nobody the cards."

func passed(name, format string, args ...any) *Check {
	return &Check{Name: name, OK: true, Detail: fmt.Sprintf(format, args...)}
}

func noted(name string, seq int64, format string, args ...any) *Check {
	return &Check{Name: name, OK: true, Seq: seq, Detail: fmt.Sprintf(format, args...)}
}

// failed names the place, since that is what an auditor needs first.
func failed(name string, seq int64, format string, args ...any) *Check {
	return &Check{Name: name, Seq: seq, Detail: fmt.Sprintf("event %d: ", seq) + fmt.Sprintf(format, args...)}
}

func failedSomewhere(name, format string, args ...any) *Check {
	return &Check{Name: name, Detail: fmt.Sprintf(format, args...)}
}

// staffID is how a detail names a member of staff, whose name is not in the log.
var staffID = regexp.MustCompile(`"staff:(s_\w+)"`)

// Write tells the verdict in a terminal.
func (v Verdict) Write(w io.Writer) {
	for _, check := range v.Checks {
		mark := "ok  "
		switch {
		case !check.OK:
			mark = "FAIL"
		case check.Seq != 0:
			mark = "note"
		}
		fmt.Fprintf(w, "%s  %-10s  %s\n", mark, check.Name, replay.Printable(staffID.ReplaceAllString(check.Detail, "a member of staff (id $1)")))
	}
	v.writeStandings(w)
	fmt.Fprintln(w, "\nNot proved:")
	for _, doubt := range v.Unproved {
		fmt.Fprintln(w, "-", replay.Printable(doubt))
	}
	if v.Fingerprint != "" {
		fmt.Fprintf(w, "\nFingerprint: %s\n", v.Fingerprint)
	}
	if v.Assurance != "" {
		fmt.Fprintf(w, "\nAssurance: %s. %s\n", v.Assurance, replay.Printable(v.AssuranceDetail))
	}
	fmt.Fprintln(w, "\n"+v.Summary())
}

// Summary is the verdict in one line.
func (v Verdict) Summary() string {
	switch qualified := v.sharedDealSummary(); {
	case qualified != "":
		return qualified
	case v.Incomplete:
		return "The audit is incomplete: the seed is not revealed in this file, so no card was checked. " +
			whyUnrevealed + " Take a new proof once it is over."
	case !v.OK:
		return "The audit FAILED. The first line above says where."
	case v.Assurance == ByHouse:
		return "Every check passed, but none can show that the operator did not choose a draw's outcome."
	}
	return "Every check passed."
}
