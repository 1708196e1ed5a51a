package keys_test

import (
	"testing"

	"github.com/baize/baize/internal/keys"
)

func TestTheKeysInABackupCannotProveAnAddress(t *testing.T) {
	house, command, backup := keys.NewTokenKey([32]byte{1}), keys.NewTokenKey([32]byte{1}), keys.NewTokenKey([32]byte{1})
	secret := keys.NewStaffSecret()
	house.SetStaffSecret(secret)
	command.SetStaffSecret(secret)
	prove := func(key keys.TokenKey) string { return key.ProveAddress("challenge", "https://games.example") }
	if prove(house) != prove(command) || prove(house) == prove(backup) {
		t.Errorf("the house gives %s, its command %s and its backup %s", prove(house), prove(command), prove(backup))
	}
}
