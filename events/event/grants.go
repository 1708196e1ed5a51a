package event

import "github.com/baize/baize/games"

// The types of event by which a house gives chips to all its players, besides joined and refilled.
const (
	GrantsSet     Type = "grants_set"
	AllowancePaid Type = "allowance_paid"
)

// Refills says how often a player who is out of money may refill.
type Refills string

// These are the choices of Refills.
const (
	RefillAny   Refills = "any"
	RefillDaily Refills = "daily"
	RefillNone  Refills = "none"
)

// Grants are the terms on which a house gives chips, with the calendar that they go by.
type Grants struct {
	Refills Refills `json:"refills"`
	// Allowance is what each player may be paid once in each week.
	Allowance games.Cents `json:"allowance"`
	TimeZone  string      `json:"time_zone"`
	// OffsetMinutes is how far that zone is ahead of UTC. The rules go by this number, so that no audit depends on a table of zones.
	OffsetMinutes int `json:"offset_minutes"`
}

// FirstGrants are the terms of a log until its first grants_set event.
var FirstGrants = Grants{Refills: RefillAny, TimeZone: "UTC"}
