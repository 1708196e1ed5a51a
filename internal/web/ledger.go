package web

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/projections"
)

// LedgerQuery is the parameters of a ledger.
type LedgerQuery struct {
	Page
	Period
}

// Ledger lists the changes to a wallet.
func (s *Site) Ledger(q LedgerQuery, player games.PlayerID) (list List[projections.LedgerEntry], err error) {
	in, err := s.SeqsOf(q.Period, q.Position())
	if err != nil {
		return list, err
	}
	rows, err := s.Views.Ledger(player, in, q.Limit+1)
	return PageOf(q.Page, rows, func(e projections.LedgerEntry) int64 { return e.Seq }), err
}
