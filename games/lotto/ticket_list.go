package lotto

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strconv"

	"github.com/baize/baize/games"
)

// TicketList is a draw's tickets, once no more can be sold. It does not change, so it can be
// written out while the draw goes on.
type TicketList struct {
	tickets []sold
	players []games.PlayerID
}

// SealedList gives the tickets of a public draw that has been sealed.
func (s *State) SealedList() (TicketList, bool) {
	return TicketList{s.tickets, s.players}, s.sealing.ListHash != ""
}

// Write writes one line for each ticket, in the order sold. Their SHA-256 is the tickets' hash.
func (l TicketList) Write(w io.Writer) error {
	out := bufio.NewWriterSize(w, 64<<10)
	for i, ticket := range l.tickets {
		text := append(append(strconv.AppendInt(out.AvailableBuffer(), int64(i+1), 10), ' '), l.players[ticket.holder]...)
		for _, number := range ticket.white {
			text = strconv.AppendUint(append(text, ' '), uint64(number), 10)
		}
		text = strconv.AppendUint(append(text, ' '), uint64(ticket.mega), 10)
		text = append(strconv.AppendUint(append(text, ' '), uint64(ticket.multiplier), 10), '\n')
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	return out.Flush()
}

func (s *State) hashTickets() string {
	hash := sha256.New()
	_ = TicketList{s.tickets, s.players}.Write(hash) // a hash takes every write
	return hex.EncodeToString(hash.Sum(nil))
}
