package projections

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-sqlite3"
)

// comparer compares a snapshot of the views with those that the log gives.
type comparer struct {
	live   *sql.Tx
	fresh  *database
	result Comparison
}

// shape is a table's columns, those of its key first.
type shape struct {
	name    string
	columns []string
	key     int
	// from is what follows FROM.
	from string
}

// schemaShape leaves out what ANALYZE writes, which changes no answer.
var schemaShape = shape{
	name: "schema", columns: []string{"type", "name", "tbl_name", "sql"}, key: 2,
	from: `sqlite_master WHERE NOT (type = 'table' AND name IN ('sqlite_stat1', 'sqlite_stat4'))`,
}

// definition is a table's or an index's SQL.
type definition struct{ name, text string }

func scanDefinition(rows *sql.Rows, d *definition) error { return rows.Scan(&d.name, &d.text) }

// liveHas reports whether the views in use have a definition. If not, the schema's rows have shown it.
func (c *comparer) liveHas(d definition) (has bool, err error) {
	if err := c.live.QueryRow(`SELECT count(*) > 0 FROM sqlite_master WHERE name = ? AND sql = ?`, d.name, d.text).Scan(&has); err != nil {
		return false, liveError{err}
	}
	return has, nil
}

func (c *comparer) compareAll(ctx context.Context) error {
	if err := c.reportDamage(schemaShape.name, c.compareRows(ctx, schemaShape)); err != nil {
		return err
	}
	tables, err := query(c.fresh, scanDefinition, `SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name`)
	for i := 0; i < len(tables) && err == nil; i++ {
		c.result.Tables++
		err = c.reportDamage(tables[i].name, c.compareTable(ctx, tables[i]))
	}
	return err
}

// liveError is a failure to read the views in use.
type liveError struct{ error }

func (e liveError) Unwrap() error { return e.error }

// reportDamage turns an error that the live file's contents caused into a difference.
func (c *comparer) reportDamage(table string, err error) error {
	code, _ := storageError(err)
	if _, isLive := errors.AsType[liveError](err); isLive && (code == sqlite3.ErrCorrupt || code == sqlite3.ErrNotADB || code == sqlite3.ErrError) {
		c.result.add(table, func() Difference { return Difference{Damage: err.Error()} })
		return nil
	}
	return err
}

func (c *comparer) compareTable(ctx context.Context, d definition) error {
	if has, err := c.liveHas(d); !has {
		return err
	}
	table, err := c.shapeOf(d.name)
	if err != nil {
		return err
	}
	if err := c.compareRows(ctx, table); err != nil {
		return err
	}
	return c.checkIndexes(ctx, d.name)
}

// checkIndexes is needed because a query may be answered from an index alone. Its calls into SQLite
// can be stopped, but cannot take turns.
func (c *comparer) checkIndexes(ctx context.Context, table string) error {
	indexes, err := query(c.fresh, scanDefinition, `SELECT name, coalesce(sql, '') FROM sqlite_master WHERE type = 'index' AND tbl_name = ?`, table)
	if err != nil || len(indexes) == 0 {
		return err
	}
	var fault string
	if err := c.live.QueryRowContext(ctx, `PRAGMA integrity_check(`+quoteName(table)+`)`).Scan(&fault); err != nil {
		return liveError{err}
	}
	for i := 0; i < len(indexes) && fault == "ok"; i++ {
		miscounted, err := c.miscounted(ctx, table, indexes[i])
		if err != nil {
			return err
		}
		if miscounted {
			fault = "wrong number of entries in index " + indexes[i].name
		}
	}
	if fault != "ok" {
		c.result.add(table, func() Difference { return Difference{Damage: fault} })
	}
	return nil
}

// miscounted counts the entries of a partial index, which SQLite's own check does only for the others.
func (c *comparer) miscounted(ctx context.Context, table string, index definition) (wrong bool, err error) {
	_, condition, isPartial := strings.Cut(index.text, " WHERE ")
	if has, err := c.liveHas(index); !has || !isPartial {
		return false, err
	}
	const counts = `SELECT (SELECT count(*) FROM %[1]s INDEXED BY %[2]s WHERE %[3]s) != (SELECT count(*) FROM %[1]s NOT INDEXED WHERE %[3]s)`
	if err := c.live.QueryRowContext(ctx, fmt.Sprintf(counts, quoteName(table), quoteName(index.name), condition)).Scan(&wrong); err != nil {
		return false, liveError{err}
	}
	return wrong, nil
}

func (c *comparer) shapeOf(name string) (shape, error) {
	table := shape{name: name, from: quoteName(name)}
	var err error
	table.columns, err = query(c.fresh, func(rows *sql.Rows, column *string) error {
		var inKey bool
		err := rows.Scan(column, &inKey)
		if inKey {
			table.key++
		}
		return err
	}, `SELECT name, pk > 0 FROM pragma_table_xinfo(?) ORDER BY pk = 0, pk, cid`, name)
	table.key = cmp.Or(table.key, len(table.columns))
	return table, err
}

func quoteName(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// selectRows reads the table in the order of compareCells. The plus keeps the driver from converting
// a value to its column's declared type.
func (s shape) selectRows() string {
	var values, order []string
	for i, column := range s.columns {
		values = append(values, "+"+quoteName(column))
		if i < s.key {
			order = append(order, quoteName(column)+" COLLATE BINARY")
		}
	}
	return "SELECT " + strings.Join(values, ", ") + " FROM " + s.from + " ORDER BY " + strings.Join(order, ", ")
}

// compareRows walks both tables in the order of their key.
func (c *comparer) compareRows(ctx context.Context, table shape) error {
	liveRows, err := c.live.Query(table.selectRows())
	if err != nil {
		return liveError{err}
	}
	defer liveRows.Close()
	freshRows, err := c.fresh.reads.Query(table.selectRows())
	if err != nil {
		return err
	}
	defer freshRows.Close()
	live, fresh := newRowReader(liveRows, table), newRowReader(freshRows, table)
	for order := 0; ; {
		if order <= 0 {
			if err := live.next(ctx); err != nil {
				return liveError{err}
			}
		}
		if order >= 0 {
			if err := fresh.next(ctx); err != nil {
				return err
			}
		}
		switch {
		case live.ended && fresh.ended:
			return nil
		case live.ended:
			order = 1
		case fresh.ended:
			order = -1
		default:
			order = slices.CompareFunc(live.row[:table.key], fresh.row[:table.key], compareCells)
		}
		c.compareRow(table, live.row, fresh.row, order)
	}
}

// compareRow takes the row that comes first by order, or both if they have one key.
func (c *comparer) compareRow(table shape, live, fresh []cell, order int) {
	if order < 0 {
		c.result.add(table.name, func() Difference { return Difference{Row: c.nameRow(table, live), Views: table.describe(live)} })
		return
	}
	c.result.Rows++
	if order > 0 {
		c.result.add(table.name, func() Difference { return Difference{Row: c.nameRow(table, fresh), Log: table.describe(fresh)} })
		return
	}
	for i := table.key; i < len(live); i++ {
		if compareCells(live[i], fresh[i]) != 0 {
			c.result.add(table.name, func() Difference {
				views, log := contrast(live[i], fresh[i])
				return Difference{Row: c.nameRow(table, fresh), Column: table.columns[i], Views: views, Log: log}
			})
		}
	}
}

// nameRow gives a row's key, and the ids by which staff can find what it is about.
func (c *comparer) nameRow(table shape, row []cell) string {
	var parts []string
	for i, name := range table.columns {
		var ids []string
		if name == "game_no" {
			ids, _ = query(c.fresh, column[string], `SELECT id FROM games WHERE no = ?`, row[i].integer) // the key will do without it
		}
		switch {
		case len(ids) > 0:
			parts = append(parts, "game “"+ids[0]+"”")
		case i < table.key || (name == "id" || name == "player") && len(row[i].bytes) > 0:
			parts = append(parts, name+" "+row[i].excerpt(0))
		}
	}
	return strings.Join(parts, ", ")
}

// describe gives the values of a row, besides its key.
func (s shape) describe(row []cell) string {
	var parts []string
	for i := s.key; i < len(row); i++ {
		parts = append(parts, s.columns[i]+" "+row[i].excerpt(0))
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
