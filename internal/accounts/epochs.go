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

// EpochSecretsPart is how a backup holds the secrets that it needs.
func EpochSecretsPart(secrets fair.EpochSecrets) Record {
	return encode(epochSecretsKey, secrets)
}

// EditEpochSecrets changes the stored secrets, and returns them as they are afterwards.
func (b *Book) EditEpochSecrets(ctx context.Context, edit func(fair.EpochSecrets)) (fair.EpochSecrets, error) {
	secrets := fair.EpochSecrets{}
	err := b.change(ctx, func() ([]Record, error) {
		if stored := b.value(epochSecretsKey); stored != "" {
			if err := json.Unmarshal([]byte(stored), &secrets); err != nil {
				return nil, fmt.Errorf("reading the secrets of the seed epochs: %w", err)
			}
		}
		edit(secrets)
		return []Record{EpochSecretsPart(secrets)}, nil
	})
	return secrets, err
}
