package admin

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/sheet/roster"
	"github.com/baize/baize/internal/web"
)

// This file reads the fields that the bodies of several features have.

const (
	maxTitle = 100
	// maxListMB has room for the most entrants with the longest labels, in Latin letters.
	maxListMB = 32
)

func cleanOrEmpty(field, text string, most int) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", nil
	}
	return accounts.Clean(field, text, most)
}

// lengthOf reads a field that is a length of time.
func lengthOf(field, text string) (time.Duration, error) {
	length, err := time.ParseDuration(text)
	if err != nil {
		return 0, games.Invalid("invalid_value", "%q must be a length of time, such as \"30s\", \"10m\" or \"24h\".", field)
	}
	return length, nil
}

// WhoMayEnter is part of the body that opens a contest or a raffle.
type WhoMayEnter struct {
	MembersOnly *bool `json:"members_only,omitzero" doc:"Keeps out guests, who could enter twice. The default is true in a house that has any member."`
}

func (s server) membersOnly(asked WhoMayEnter) bool {
	if asked.MembersOnly != nil {
		return *asked.MembersOnly
	}
	return s.Accounts.HasMembers()
}

// EntrantList is an organiser's list, in one of its three forms.
type EntrantList struct {
	Entrants json.RawMessage `json:"entrants,omitzero" doc:"Up to 100,000 of labels, of {label, weight?} or of {label?, tickets}, where tickets are sold numbers such as \"101-105,110\"; or one text: a name a line, CSV, or \"1-500, except 17\". Without a list, players enter themselves."`
	File     []byte          `json:"entrants_file,omitzero" doc:"In place of entrants: a text, CSV or xlsx file as it was saved, in base64."`
	Encoding string          `json:"encoding,omitzero" default:"utf-8" doc:"The file's, such as windows-1252. A byte order mark overrides it."`
	Columns  roster.Columns  `json:"columns,omitzero" doc:"Needed where a text or a file leaves its columns in doubt."`
}

func (l EntrantList) given() bool {
	return l.File != nil || l.Entrants != nil && string(l.Entrants) != "null"
}

func (l EntrantList) read(c *web.Call) (none roster.List, err error) {
	switch {
	case l.File != nil && l.Entrants != nil:
		return none, games.Invalid("invalid_value", "Give either \"entrants\" or \"entrants_file\".")
	case l.File != nil || !l.given():
		return roster.FromFile(c, l.File, l.Encoding, l.Columns)
	case l.Entrants[0] != '"':
		return roster.FromJSON(c, l.Entrants)
	}
	var pasted string
	if err := games.Decode(l.Entrants, &pasted); err != nil {
		return none, err
	}
	return roster.FromFile(c, []byte(pasted), "", l.Columns)
}
