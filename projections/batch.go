package projections

import (
	"database/sql"
	"errors"
	"strings"
)

// change is one SQL statement that the projector runs for many rows.
type change struct {
	columns int
	one     string
	// many is the statement for rowsAtOnce rows. Only an insert has one.
	many string
}

// rowsAtOnce spreads the cost of calling into SQLite over many rows.
const rowsAtOnce = 32

// insert is an INSERT statement in two halves, between which the rows of values go.
func insert(into string, columns int, conflict string) *change {
	row := "(?" + strings.Repeat(",?", columns-1) + ")"
	return &change{
		columns: columns,
		one:     into + " VALUES " + row + " " + conflict,
		many:    into + " VALUES " + row + strings.Repeat(","+row, rowsAtOnce-1) + " " + conflict,
	}
}

// update is a statement that runs once for each row.
func update(text string, columns int) *change { return &change{columns: columns, one: text} }

// batch is the rows that wait for the next transaction.
type batch struct {
	values map[*change][]any
	order  []*change
	// yield, if set, is called before each statement.
	yield func()
}

// newBatch makes a batch whose changes run in the given order.
func newBatch(order ...*change) *batch { return &batch{values: map[*change][]any{}, order: order} }

func (b *batch) add(c *change, values ...any) { b.values[c] = append(b.values[c], values...) }

// commit runs the batch in one transaction, and empties it.
func (b *batch) commit(db *database) error {
	writes := &db.writes
	// The pool has one connection, so statements are prepared before the transaction takes it.
	type step struct {
		statement *sql.Stmt
		values    []any
	}
	var steps []step
	for _, c := range b.order {
		for values := b.values[c]; len(values) > 0; {
			text, size := c.one, c.columns
			if c.many != "" && len(values) >= rowsAtOnce*c.columns {
				text, size = c.many, rowsAtOnce*c.columns
			}
			statement, err := writes.statement(text)
			if err != nil {
				return err
			}
			steps, values = append(steps, step{statement, values[:size]}), values[size:]
		}
	}
	tx, err := writes.Begin()
	if err != nil {
		return err
	}
	var prepared, inTx *sql.Stmt
	for _, s := range steps {
		if b.yield != nil {
			b.yield()
		}
		if s.statement != prepared {
			prepared, inTx = s.statement, tx.Stmt(s.statement)
		}
		if _, err := inTx.Exec(s.values...); err != nil {
			return errors.Join(err, tx.Rollback())
		}
	}
	for c, values := range b.values {
		clear(values)
		b.values[c] = values[:0]
	}
	if err := db.guard.commit(tx); err != nil {
		return err
	}
	db.guard.foldIfDue(writes)
	return nil
}
