package accounts

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/baize/baize/internal/fair"
)

// epochSecretsKey holds the secrets of the seed epochs. They are kept here because they must stay out of
// the log, reach a standby, and be erased.
const epochSecretsKey = "epoch.secrets"

// EpochSecretsEntry is how a backup holds the secrets that it needs.
func EpochSecretsEntry(secrets fair.EpochSecrets) Entry {
	text, _ := json.Marshal(secrets) // a map of numbers to strings always encodes
	return Entry{epochSecretsKey, string(text)}
}

// EditEpochSecrets changes the stored secrets, and returns them as they are afterwards.
func (b *Book) EditEpochSecrets(ctx context.Context, edit func(fair.EpochSecrets)) (fair.EpochSecrets, error) {
	secrets := fair.EpochSecrets{}
	err := b.change(ctx, func() ([]Entry, error) {
		if stored := b.value(epochSecretsKey); stored != "" {
			if err := json.Unmarshal([]byte(stored), &secrets); err != nil {
				return nil, fmt.Errorf("reading the secrets of the seed epochs: %w", err)
			}
		}
		edit(secrets)
		return []Entry{EpochSecretsEntry(secrets)}, nil
	})
	return secrets, err
}
