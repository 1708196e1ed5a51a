package server

import (
	"context"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/grants"
	"github.com/baize/baize/internal/jobs"
	"github.com/baize/baize/internal/lottery"
	"github.com/baize/baize/internal/members"
	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/internal/seasons"
	"github.com/baize/baize/internal/tables"
)

// Features are the features' services, which the routes and the commands call.
type Features struct {
	Contests *contests.Contests
	Draws    *draws.Draws
	Grants   *grants.Grants
	Lottery  *lottery.History
	Members  *members.Members
	Raffles  *raffles.Raffles
	Seasons  *seasons.Seasons
	Tables   *tables.Tables
}

// openFeatures is the one place where features are registered.
func (b *Backend) openFeatures() {
	b.Schedule.IsOff = func(kind string) bool { return b.Accounts.Settings().IsOff(kind) }
	b.Contests = withJobs(b, contests.New(b.Writer, b.Coach, b.Accounts.Zone))
	b.Draws = withJobs(b, draws.New(b.Writer, b.Schedule, b.DrawsUseBeacon))
	b.Grants = grants.New(b.Writer, b.Accounts.Zone)
	b.Lottery = lottery.New(b.Writer, b.Lotteries)
	b.Raffles = withJobs(b, raffles.New(b.Writer, b.Draws, b.Accounts, b.Keys.Tokens.Blind))
	b.Members = withJobs(b, members.New(b.House, b.Accounts, b.Views.OpenContestsOf, b.Raffles.EnteredBy))
	b.Tables = withJobs(b, tables.New(b.Writer, b.Accounts, func() event.Refills { return b.Grants.Terms().Refills }))
	b.Seasons = seasons.New(b.Writer, b.Contests.ResultsIn, b.Tables.ResultsIn)
	b.Writer.AddStartCheck(b.checkGameIsOn)
}

// checkGameIsOn refuses a new game of a kind that is off. An entry in an open contest and a redraw finish something that is live.
func (b *Backend) checkGameIsOn(start *event.Event) error {
	if start.Contest != "" || start.By.IsStaff() && start.Follows != "" {
		return nil
	}
	return b.Accounts.Settings().CheckOn(b.Catalog, start.Kind)
}

// worker is a service with timed work. Jobs is called each time that this server becomes the active one.
type worker interface{ Jobs() []jobs.Job }

// withJobs has the scheduler run a service's jobs, and returns the service.
func withJobs[W worker](b *Backend, service W) W {
	b.workers = append(b.workers, service)
	return service
}

// runJobs runs all timed work until ctx ends.
func (b *Backend) runJobs(ctx context.Context) {
	all := append(b.House.Jobs(), b.Keeper.Jobs()...)
	for _, service := range b.workers {
		all = append(all, service.Jobs()...)
	}
	jobs.Scheduler{Logger: b.Logger, AwaitReady: b.House.AwaitReady}.Run(ctx, all)
}
