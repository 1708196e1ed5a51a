package admin

import (
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/web"
)

// SettingsChange is the body of PATCH /admin/settings. A setting that is left out stays as it is.
type SettingsChange struct {
	Name     *string `json:"name,omitzero" doc:"Up to 64 characters. Empty takes the name away."`
	TimeZone *string `json:"time_zone,omitzero" doc:"An IANA name, such as Europe/London."`
}

// FirstStep is something that a new house's admin has to do.
type FirstStep struct {
	Step string `json:"step" enum:"name,members,staff,backups"`
}

var allFirstSteps = []FirstStep{{"name"}, {"members"}, {"staff"}, {"backups"}}

func (s server) mountSettings() {
	web.Handle(s.Site, web.Route{
		Method: http.MethodGet, Path: "/admin/settings", ID: "get-settings", Tag: tag, Access: web.Staff, Summary: "The house's settings",
	}, func(*web.Call, *web.None) (accounts.Settings, error) { return s.Accounts.Settings(), nil })
	web.HandleBody(s.Site, web.Route{
		Method: http.MethodPatch, Path: "/admin/settings", ID: "change-settings", Tag: tag, Access: web.Admins, Summary: "Change the settings that are given",
	}, s.changeSettings)
	web.HandleBody(s.Site, web.Route{
		Method: http.MethodPost, Path: "/admin/first-steps", ID: "tick-first-step", Tag: tag, Access: web.Admins,
		Summary: "Take a first step off the overview, as done or not wanted",
	}, s.tickFirstStep)
}

func (s server) tickFirstStep(c *web.Call, _ *web.None, sent web.Sent[FirstStep]) (FirstStep, error) {
	if !slices.Contains(allFirstSteps, sent.Body) {
		return sent.Body, games.Invalid("invalid_value", "\"step\" must be name, members, staff or backups.")
	}
	if !slices.Contains(s.firstSteps(), sent.Body) {
		return sent.Body, nil
	}
	return sent.Body, s.record(c, accounts.Act{Type: accounts.StepTicked, Reason: sent.Body.Step})
}

func (s server) changeSettings(c *web.Call, _ *web.None, sent web.Sent[SettingsChange]) (settings accounts.Settings, err error) {
	settings = s.Accounts.Settings()
	if name := sent.Body.TimeZone; name != nil {
		zone, err := accounts.LoadZone(*name)
		if err == nil {
			err = s.record(c, accounts.Act{Type: accounts.SettingsChanged, Reason: "The time zone is now " + zone.String() + "."})
		}
		if err == nil {
			settings, err = s.Accounts.ChangeSettings(c, func(stored *accounts.Settings) { stored.TimeZone = zone.String() })
		}
		if err != nil {
			return settings, err
		}
	}
	if sent.Body.Name == nil {
		return settings, nil
	}
	var name string
	if strings.TrimSpace(*sent.Body.Name) != "" {
		name, err = accounts.Clean("name", *sent.Body.Name, accounts.MaxName)
	}
	if err != nil || name == settings.Name {
		return settings, err
	}
	settings.Name = name
	if err := s.record(c, accounts.Act{Type: accounts.SettingsChanged, Reason: "The name is now " + settings.Title() + "."}); err != nil {
		return settings, err
	}
	return s.Accounts.ChangeSettings(c, func(stored *accounts.Settings) { stored.Name = name })
}

// firstSteps lists the steps that have been neither taken nor ticked off. Only an admin can know that the backups are copied.
func (s server) firstSteps() []FirstStep {
	done := map[string]bool{"name": s.Accounts.Settings().Name != "", "members": s.Accounts.HasMembers(), "staff": len(s.Accounts.Staff()) > 0}
	for _, tick := range s.Accounts.Acts(math.MaxInt64, math.MaxInt, func(act accounts.Act) bool { return act.Type == accounts.StepTicked }) {
		done[tick.Reason] = true
	}
	return slices.DeleteFunc(slices.Clone(allFirstSteps), func(step FirstStep) bool { return done[step.Step] })
}
