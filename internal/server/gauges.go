package server

import (
	"math"

	"github.com/baize/baize/internal/lottery"
	"github.com/baize/baize/internal/proof/witness"
)

func (b *Backend) addGauges() {
	b.Metrics.Gauge("baize_ready", "1 while moves can be played.", func() float64 { return oneIf(b.Ready()) })
	b.Metrics.Gauge("baize_projected_events", "Events in the views.", func() float64 { return float64(b.Views.Head().Size()) })
	b.Metrics.Gauge("baize_projection_lag_events", "Committed events that the views lack.", func() float64 { return float64(b.Views.Lag()) })
	b.Metrics.Gauge("baize_long_jobs", "Long reads that are taking turns.", func() float64 { return float64(b.Limiter.LongJobs()) })
	b.Metrics.Gauge("baize_games_set_aside", "Live games whose rules have failed.", func() float64 { return float64(b.House.GamesSetAside()) })
	b.Metrics.Gauge("baize_clock_ahead_seconds", "How far the log's time is ahead of this machine's clock.", func() float64 { return b.Clock.Read().Ahead().Seconds() })
	b.Metrics.Gauge("baize_clock_leap_seconds", "How far this machine's clock has leapt, until it is put right or confirmed.", func() float64 { return b.Clock.Read().Leap().Seconds() })
	b.Metrics.Gauge("baize_overdue_draws", "Public draws still unsettled a minute after their time.", func() float64 {
		overdue, err := b.Views.OverdueDraws(b.House.Time().Add(-lottery.Grace))
		if err != nil {
			return math.NaN()
		}
		return float64(overdue)
	})
	b.Metrics.Gauge("baize_backup_timestamp_seconds", "When the newest backup was made, or 0 if there is none.", func() float64 {
		return float64(max(b.Keeper.LastAt().Unix(), 0))
	})
	b.Metrics.Gauge("baize_backup_failed", "1 if the latest try made no backup, or the newest backup fails its audit.", func() float64 {
		newest, found := b.Keeper.Newest()
		return oneIf(b.Keeper.Failure() != nil || found && !newest.Verdict.OK)
	})
	b.Metrics.Gauge("baize_restore_timestamp_seconds", "When the log last went on from a backup or was found rolled back, or 0.", func() float64 {
		return float64(b.House.LatestRestore().At / 1000)
	})
	for i, status := range b.Witnesses.Statuses() {
		gauge := func(name, help string, read func(witness.WitnessStatus) float64) {
			b.Metrics.GaugeOf("witness", status.Name, name, help, func() float64 { return read(b.Witnesses.Status(i)) })
		}
		gauge("baize_witness_lag_events", "Events that a witness has not cosigned.", func(s witness.WitnessStatus) float64 { return float64(s.Lag) })
		gauge("baize_witness_lag_seconds", "The age of the first event that a witness has not cosigned.", func(s witness.WitnessStatus) float64 { return s.LagSeconds })
		gauge("baize_witness_fork", "1 while a witness refuses the log as a fork.", func(s witness.WitnessStatus) float64 { return oneIf(s.State == witness.Fork) })
	}
}

func oneIf(so bool) float64 {
	if so {
		return 1
	}
	return 0
}
