package deal

import (
	"slices"

	"github.com/baize/baize/games"
)

// TrackerView is the board as the viewer has marked it.
type TrackerView struct {
	Board      string         `json:"board" enum:"us,uk"`
	Currency   string         `json:"currency" doc:"The sign of the board's money."`
	Amounts    []games.Cents  `json:"amounts" doc:"The whole board, ascending."`
	Remaining  []games.Cents  `json:"remaining" doc:"The amounts not marked off, ascending."`
	Mean       games.Cents    `json:"mean" doc:"Of the remaining amounts, to the cent."`
	Round      int            `json:"round" doc:"From 1. A round lasts until an amount of the next is marked off."`
	ToOpen     int            `json:"to_open" doc:"How many amounts to mark off before this round's offer is due."`
	Prediction games.Cents    `json:"prediction" doc:"What the show banker would offer if this round ended now."`
	Offers     []TrackerOffer `json:"offers" doc:"The recorded offers, oldest first."`
}

// TrackerOffer is a real offer against the mean and the prediction of its time.
type TrackerOffer struct {
	Round               int         `json:"round"`
	Cents               games.Cents `json:"cents"`
	Mean                games.Cents `json:"mean"`
	Prediction          games.Cents `json:"prediction"`
	PercentOfMean       int64       `json:"percent_of_mean" doc:"The offer as a whole percentage of the mean."`
	PercentOfPrediction int64       `json:"percent_of_prediction" doc:"The offer as a whole percentage of the prediction."`
}

// View shows the board, the prediction and the recorded offers.
func (TrackerRules) View(s *TrackerState, _ games.PlayerID) TrackerView {
	round, toOpen := s.board.progress(s.remaining)
	return TrackerView{
		Board: s.board.name, Currency: s.board.currency, Amounts: slices.Clone(s.board.amounts),
		Remaining: slices.Clone(s.remaining), Mean: s.remaining.mean(), Round: round, ToOpen: toOpen,
		Prediction: ShowBanker.offer(s.board, s.remaining), Offers: slices.Clone(s.offers),
	}
}
