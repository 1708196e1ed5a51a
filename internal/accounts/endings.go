package accounts

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/baize/baize/games"
)

// What was ended must stay ended when the accounts go back in time, as in a restore. So a change that ends
// something also stores an ending, and every server copies the endings to a file beside its backups. An
// ending in that file which is later than the accounts' own is one that they have missed, and is applied.
//
// Only the latest ending of each subject is kept. None holds a name, or anything that is made from one.
const (
	endedKey     = "ended."
	nameEnding   = endedKey + "name."   // and a player's id: a name was erased or replaced
	accessEnding = endedKey + accessKey // and a player's id: a sign-in or a code ended, or the account
	listEnding   = endedKey + listKey   // and its name: a list was erased
	banEnding    = endedKey + "ban."    // and a player's id: they were banned, or the ban was lifted
	staffEnding  = endedKey + "staff"   // a staff token was revoked or spent
)

type ending struct {
	// At is in milliseconds since 1970. It rises with each ending of one subject, whatever the clock does.
	At int64 `json:"at"`
	// Kept lists the ways into the account that were left, and Recovery is the member's own code among them.
	Kept     []string `json:"kept,omitzero"`
	Recovery code     `json:"recovery,omitzero"`
	Deleted  bool     `json:"deleted,omitzero"`
	Banned   bool     `json:"banned,omitzero"`
}

// dated returns the record of an ending that comes after the one that is stored.
func (b *Book) dated(key string, e ending, at int64) Record {
	e.At = max(at, decode[ending](b.values[key]).At+1)
	return encode(key, e)
}

// withEndings inserts, before each record that ends something, the record of that ending.
func (b *Book) withEndings(records []Record, at int64) (all []Record) {
	for _, record := range records {
		if key, e := b.endingOf(record); key != "" {
			all = append(all, b.dated(key, e, at))
		}
		all = append(all, record)
	}
	return all
}

// endingOf returns no key for a record that ends nothing.
func (b *Book) endingOf(record Record) (key string, e ending) {
	before := b.values[record.Key]
	kind, subject, hasKind := strings.Cut(record.Key, ".")
	switch {
	case record.Value == before:
	case !hasKind && before != "":
		return nameEnding + record.Key, e
	case kind+"." == accessKey:
		after := decode[access](record.Value)
		e = ending{Kept: after.waysIn(), Recovery: after.Recovery, Deleted: after.Deleted}
		if after.Deleted || len(b.access[games.PlayerID(subject)].waysInBut(e.Kept)) > 0 {
			return accessEnding + subject, e
		}
	case kind+"." == listKey && record.Value == "":
		if name, isHead := strings.CutSuffix(subject, ".0000"); isHead {
			return listEnding + name, e
		}
	case kind+"." == spentKey && record.Value != "", strings.HasPrefix(record.Key, revokedKey), record.Key == staffSecret:
		return staffEnding, e
	}
	return "", e
}

// waysIn lists the ids of an account's sign-ins, its codes and its tie to a provider.
func (a access) waysIn() (ids []string) {
	if !a.JoinEnded {
		ids = append(ids, joinID)
	}
	for _, s := range a.SignIns {
		ids = append(ids, s.ID)
	}
	for _, c := range a.codes() {
		ids = append(ids, string(c.Hash))
	}
	if a.Tie.Issuer != "" {
		ids = append(ids, a.tieID())
	}
	return ids
}

func (a access) tieID() string { return fmt.Sprint("tie ", a.Tie.Grant.No) }

func (a access) waysInBut(kept []string) []string {
	return slices.DeleteFunc(a.waysIn(), func(id string) bool { return slices.Contains(kept, id) })
}

// applyMissed applies those of the endings that the accounts have missed, and returns how many they were.
// Each ending is stored after its effects, so a crash leaves it to be applied again.
func (b *Book) applyMissed(ctx context.Context, endings map[string]ending) (missed int, err error) {
	var holds, effects, applied []Record
	for key, e := range endings {
		if e.At > decode[ending](b.values[key]).At {
			if e.Deleted {
				holds = append(holds, b.holdsOf(games.PlayerID(strings.TrimPrefix(key, accessEnding)))...)
			}
			effects = append(effects, b.effectsOf(key, e)...)
			applied = append(applied, encode(key, e))
		}
	}
	for _, step := range [][]Record{holds, effects, applied} {
		if err := b.putAll(ctx, step); err != nil {
			return 0, err
		}
	}
	return len(applied), nil
}

// applyOwnEndings is for a folder that was copied back. A file that cannot be read does not keep the house from opening.
func (b *Book) applyOwnEndings(ctx context.Context) error {
	endings, err := b.readEndingsFiles()
	if err != nil {
		b.logger.Error("the file of endings cannot be read; if this data folder is an old copy, what was ended since is back", "cause", err)
	}
	missed, err := b.applyMissed(ctx, endings)
	if missed > 0 {
		b.logger.Warn("these accounts are an old copy: the deletions, erasures, sign-outs, bans and revocations made since are applied again",
			"count", missed, "file", b.endings.path)
	}
	return err
}

func (b *Book) effectsOf(key string, e ending) []Record {
	subject := key[strings.LastIndexByte(key, '.')+1:]
	switch key {
	case nameEnding + subject:
		return []Record{{Key: subject}}
	case accessEnding + subject:
		return b.accessAfter(games.PlayerID(subject), e)
	case listEnding + subject:
		return b.listErasure(subject)
	case staffEnding:
		// The ending does not say whose token it was, so all of them end.
		return []Record{newStaffSecret()}
	}
	return nil
}

// accessAfter returns the records that end every way into an account which an ending has not kept.
func (b *Book) accessAfter(player games.PlayerID, e ending) []Record {
	if e.Deleted {
		return b.deletion(player)
	}
	records, _ := b.edited(player, func(a *access) error { // it refuses only an account that is deleted already
		hadRecovery := a.Recovery.Hash != ""
		for _, id := range a.waysInBut(e.Kept) {
			a.end(id)
			if id == a.tieID() {
				a.Tie = tie{}
			}
		}
		// A member who has replaced their recovery code may have no other way in than the new one.
		if hadRecovery && a.Recovery.Hash == "" {
			a.Recovery = e.Recovery
		}
		return nil
	})
	return records
}

// holdsOf returns the records that keep the owner of a deleted account tied to it, in case it was banned.
// A hold that proves needless is released as any other is.
func (b *Book) holdsOf(player games.PlayerID) (records []Record) {
	for _, hash := range b.IdentityHashes(player) {
		if held := b.Formers(hash); !slices.ContainsFunc(held, func(f Former) bool { return f.Player == player }) {
			records = append(records, encode(holdKey+hash, hold(append(held, Former{Player: player}))))
		}
	}
	return records
}

// NoteBan notes a ban after it has been logged, or its lifting before that is logged. So the log has every
// ban that is noted here, unless it has lost events.
func (b *Book) NoteBan(ctx context.Context, player games.PlayerID, banned bool) error {
	key := banEnding + string(player)
	return b.change(ctx, func() ([]Record, error) {
		if decode[ending](b.values[key]).Banned == banned {
			return nil, nil
		}
		return []Record{b.dated(key, ending{Banned: banned}, b.now().UnixMilli())}, nil
	})
}

// NotedBans lists the players whose bans are noted and not lifted.
func (b *Book) NotedBans() (banned []games.PlayerID) {
	for player, value := range b.withPrefix(banEnding) {
		if decode[ending](value).Banned {
			banned = append(banned, games.PlayerID(player))
		}
	}
	return banned
}
