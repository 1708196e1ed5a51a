package projections

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/mattn/go-sqlite3"

	"github.com/baize/baize/events/event"
)

// errEnoughRows is how a scan ends its query early.
var errEnoughRows = errors.New("no more rows are wanted")

// query runs a SELECT and makes a value of each row. It cannot be cancelled, since the driver spends
// a goroutine a row on that, so a caller with much to read reads it a part at a time.
// If anything else has edited the file, every query fails, even one that found no rows.
func query[T any](db *database, scan func(*sql.Rows, *T) error, text string, args ...any) ([]T, error) {
	found, err := readRows(db, scan, text, args)
	if edited := db.guard.check(); edited != nil {
		return nil, edited
	}
	return found, err
}

func readRows[T any](db *database, scan func(*sql.Rows, *T) error, text string, args []any) ([]T, error) {
	statement, err := db.reads.statement(text)
	if err != nil {
		return nil, err
	}
	rows, err := statement.QueryContext(context.Background(), args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var found []T
	for rows.Next() {
		var value T
		err := scan(rows, &value)
		if errors.Is(err, errEnoughRows) {
			break
		}
		if err != nil {
			return nil, err
		}
		found = append(found, value)
	}
	return found, rows.Err()
}

// column scans a row of one column.
func column[T any](rows *sql.Rows, value *T) error { return rows.Scan(value) }

// decoder is a target of Scan that hands a text column to a function. It passes over NULL.
type decoder func(text []byte) error

func (decode decoder) Scan(value any) error {
	switch value := value.(type) {
	case nil:
		return nil
	case string:
		return decode([]byte(value))
	}
	return fmt.Errorf("%T is not a text", value)
}

func asJSON[T any](target *T) decoder {
	return func(text []byte) error { return json.Unmarshal(text, target) }
}

func asEvent(target **event.Event) decoder {
	return func(line []byte) (err error) {
		*target, err = event.Parse(line)
		return err
	}
}

// eventColumn scans a row that is an event's line.
func eventColumn(rows *sql.Rows, e **event.Event) error { return rows.Scan(asEvent(e)) }

// jsonList makes a list into one argument of a query, for json_each to read.
func jsonList[T ~string | ~int64](values []T) string {
	text, _ := json.Marshal(append([]T{}, values...)) // a nil list would be null
	return string(text)
}

// selectAll runs a query on the current database.
func selectAll[T any](v *Views, scan func(*sql.Rows, *T) error, text string, args ...any) ([]T, error) {
	v.swapping.RLock()
	defer v.swapping.RUnlock()
	if v.db.closed.Load() {
		return nil, v.rebuildIfDamaged(ErrUnreadable)
	}
	found, err := query(v.db, scan, text, args...)
	if code, _ := storageError(err); code == sqlite3.ErrCorrupt || code == sqlite3.ErrNotADB || code == sqlite3.ErrIoErr {
		err = fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	if errors.Is(err, errEdited) && !v.stalled.Swap(true) {
		v.config.Logger.Error("something else has changed the views' file, and it is not used again", "file", v.db.path)
	}
	return found, v.rebuildIfDamaged(err)
}

// rebuildIfDamaged starts a rebuild if err shows that the file is damaged.
func (v *Views) rebuildIfDamaged(err error) error {
	if errors.Is(err, ErrUnreadable) {
		v.StartRebuild()
	}
	return err
}

// selectOne runs a query for one row.
func selectOne[T any](v *Views, scan func(*sql.Rows, *T) error, text string, args ...any) (T, error) {
	found, err := selectAll(v, scan, text, args...)
	if len(found) > 0 {
		return found[0], nil
	}
	if err == nil {
		err = ErrNotFound
	}
	var none T
	return none, err
}

// orZero turns ErrNotFound into the zero value.
func orZero[T any](value T, err error) (T, error) {
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return value, err
}
