package admin

import (
	"slices"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/web"
)

// FirstStep is something that a new house's admin has to do.
type FirstStep struct {
	Step string `json:"step" enum:"new_house,name,members,staff,backups" doc:"new_house is to choose this house over an earlier one in the folder of backups."`
}

var allFirstSteps = []FirstStep{{accounts.StepNewHouse}, {"name"}, {"members"}, {"staff"}, {"backups"}}

func (s server) mountFirstSteps() {
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/first-steps", "tick-first-step",
		"Take a first step off the overview, as done or not wanted"), s.tickFirstStep)
}

func (s server) tickFirstStep(c *web.Call, _ *web.None, sent web.Sent[FirstStep]) (FirstStep, error) {
	if !slices.Contains(allFirstSteps, sent.Body) {
		return sent.Body, games.Invalid("invalid_value", "\"step\" must be new_house, name, members, staff or backups.")
	}
	if !slices.Contains(s.firstSteps(), sent.Body) {
		return sent.Body, nil
	}
	return sent.Body, s.record(c, accounts.Act{Type: accounts.StepTicked, Reason: sent.Body.Step})
}

// firstSteps lists the steps that have been neither taken nor ticked off. Only an admin can know that the backups are copied.
func (s server) firstSteps() []FirstStep {
	done := map[string]bool{"name": s.Accounts.Settings().Name != "", "members": s.Accounts.HasMembers(), "staff": len(s.Accounts.Staff()) > 0}
	done[accounts.StepNewHouse] = len(s.Backups.Earlier()) == 0
	return slices.DeleteFunc(slices.Clone(allFirstSteps), func(step FirstStep) bool { return done[step.Step] || s.Accounts.IsTicked(step.Step) })
}
