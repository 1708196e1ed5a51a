package projections

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"fmt"

	"github.com/baize/baize/games"
)

// rowReader holds one row at a time.
type rowReader struct {
	rows    *sql.Rows
	row     []cell
	targets []any
	ended   bool
}

func newRowReader(rows *sql.Rows, table shape) *rowReader {
	r := &rowReader{rows: rows, row: make([]cell, len(table.columns))}
	for i := range r.row {
		r.targets = append(r.targets, &r.row[i])
	}
	return r
}

// cellCost is what reading a value counts for with the limiter, besides its bytes.
const cellCost = 32

func (r *rowReader) next(ctx context.Context) error {
	r.ended = !r.rows.Next()
	if r.ended {
		return r.rows.Err()
	}
	if err := r.rows.Scan(r.targets...); err != nil {
		return err
	}
	size := 0
	for _, value := range r.row {
		size += cellCost + len(value.bytes)
	}
	return games.YieldAfter(ctx, size)
}

// class is a kind of value, in the order in which SQLite sorts them.
type class int

const (
	nullClass class = iota
	numberClass
	textClass
	blobClass
)

// cell is one value of any column. A whole number is in both integer and float.
type cell struct {
	class   class
	integer int64
	float   float64
	bytes   []byte
}

// Scan makes a cell an sql.Scanner.
func (c *cell) Scan(value any) error {
	*c = cell{bytes: c.bytes[:0]}
	switch value := value.(type) {
	case nil:
	case int64:
		c.class, c.integer, c.float = numberClass, value, float64(value)
	case float64:
		c.class, c.float = numberClass, value
	case string:
		c.class, c.bytes = textClass, append(c.bytes, value...)
	case []byte:
		c.class, c.bytes = blobClass, append(c.bytes, value...)
	default:
		return fmt.Errorf("SQLite gave a value of type %T", value)
	}
	return nil
}

func compareCells(a, b cell) int {
	return cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(a.float, b.float), cmp.Compare(a.integer, b.integer), bytes.Compare(a.bytes, b.bytes))
}
