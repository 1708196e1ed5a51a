package keys

import "encoding/hex"

// Before a command sends a token that it made, it sends GET /healthz with a random ChallengeHeader.
// The server answers with one ProofHeader for each of its addresses.
const (
	ChallengeHeader = "Baize-Challenge"
	ProofHeader     = "Baize-Proof"
)

// ProveAddress answers a challenge. The proof names the address, so that it is of no use to another
// server which passes the challenge on to this one. It is made with the staff's secret, which no backup holds.
func (k TokenKey) ProveAddress(challenge, address string) string {
	return hex.EncodeToString(k.staff.Load().sign([]byte("address proof\n" + address + "\n" + challenge))[:16])
}
