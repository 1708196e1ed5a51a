package projections

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-sqlite3"

	"github.com/baize/baize/games"
)

// comparer compares a snapshot of the views in use, which SQLite calls main, with the views that the
// log gives, which it attaches as fresh.
type comparer struct {
	snapshot *sql.Tx
	fresh    *database
	result   Comparison
}

// shape is what the comparer reads of a table.
type shape struct {
	name string
	// columns begins with the keyColumns of the primary key.
	columns    []string
	keyColumns int
	// from is what follows FROM and the name of the database.
	from string
}

// schemaShape leaves out the tables that ANALYZE writes, which change no answer.
var schemaShape = shape{
	name: "schema", columns: []string{"type", "name", "tbl_name", "sql"}, keyColumns: 2,
	from: `sqlite_master WHERE NOT (type = 'table' AND name IN ('sqlite_stat1', 'sqlite_stat4'))`,
}

// definition is the SQL that makes a table or an index.
type definition struct{ name, text string }

func scanDefinition(rows *sql.Rows, d *definition) error { return rows.Scan(&d.name, &d.text) }

// isInUse reports whether the views in use have a definition. If not, the schema's rows have shown the difference.
func (c *comparer) isInUse(d definition) (has bool, err error) {
	err = c.snapshot.QueryRow(`SELECT count(*) > 0 FROM main.sqlite_master WHERE name = ? AND sql = ?`, d.name, d.text).Scan(&has)
	return has, err
}

func (c *comparer) compareAll(ctx context.Context) error {
	if _, err := c.snapshot.Exec(`ATTACH ? AS fresh`, c.fresh.path); err != nil {
		return c.reportDamage(schemaShape.name, err)
	}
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

// reportDamage turns an error that a file's contents caused into a difference. The fresh file has only
// just been written, so the damage is taken to be in the views in use.
func (c *comparer) reportDamage(table string, err error) error {
	if code, _ := storageError(err); code == sqlite3.ErrCorrupt || code == sqlite3.ErrNotADB || code == sqlite3.ErrError {
		c.result.add(table, func() Difference { return Difference{Damage: err.Error()} })
		return nil
	}
	return err
}

func (c *comparer) compareTable(ctx context.Context, d definition) error {
	if has, err := c.isInUse(d); !has {
		return err
	}
	table := shape{name: d.name, from: quoteName(d.name)}
	var err error
	table.columns, err = query(c.fresh, func(rows *sql.Rows, column *string) error {
		return rows.Scan(column, &table.keyColumns)
	}, `SELECT name, max(pk) OVER () FROM pragma_table_xinfo(?) ORDER BY pk = 0, pk, cid`, d.name)
	if err != nil {
		return err
	}
	if err := c.compareRows(ctx, table); err != nil {
		return err
	}
	return c.checkIndexes(ctx, d.name)
}

// checkIndexes is needed because a query may be answered from an index alone.
func (c *comparer) checkIndexes(ctx context.Context, table string) error {
	var fault string
	if err := c.snapshot.QueryRowContext(ctx, `PRAGMA main.integrity_check(`+quoteName(table)+`)`).Scan(&fault); err != nil {
		return err
	}
	partial, err := query(c.fresh, scanDefinition, `SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = ? AND sql LIKE '% WHERE %'`, table)
	for i := 0; i < len(partial) && fault == "ok" && err == nil; i++ {
		var wrong bool
		wrong, err = c.isMiscounted(ctx, table, partial[i])
		if wrong {
			fault = "wrong number of entries in index " + partial[i].name
		}
	}
	if fault != "ok" {
		c.result.add(table, func() Difference { return Difference{Damage: fault} })
	}
	return err
}

// isMiscounted counts the rows of a partial index, which SQLite's own check does only for a whole one.
func (c *comparer) isMiscounted(ctx context.Context, table string, index definition) (wrong bool, err error) {
	if has, err := c.isInUse(index); !has {
		return false, err
	}
	_, condition, _ := strings.Cut(index.text, " WHERE ")
	const counts = `SELECT (SELECT count(*) FROM main.%[1]s INDEXED BY %[2]s WHERE %[3]s) != (SELECT count(*) FROM main.%[1]s NOT INDEXED WHERE %[3]s)`
	err = c.snapshot.QueryRowContext(ctx, fmt.Sprintf(counts, quoteName(table), quoteName(index.name), condition)).Scan(&wrong)
	return wrong, err
}

func quoteName(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// selectUnmatched selects the rows that only one side has, by key, with the row in use before the fresh one.
// ORDER BY makes each EXCEPT a merge, which needs no copy of the table, and LIMIT keeps SQLite from dropping
// that order. The plus keeps the driver from converting a value to its column's declared type.
func (s shape) selectUnmatched() string {
	list := func(format string, columns []string) string {
		var terms []string
		for _, column := range columns {
			terms = append(terms, fmt.Sprintf(format, quoteName(column)))
		}
		return strings.Join(terms, ", ")
	}
	return fmt.Sprintf(`SELECT is_fresh, %[1]s FROM (
		SELECT 0 AS is_fresh, * FROM (SELECT %[2]s FROM main.%[3]s EXCEPT SELECT %[2]s FROM fresh.%[3]s ORDER BY %[4]s LIMIT -1)
		UNION ALL
		SELECT 1, * FROM (SELECT %[2]s FROM fresh.%[3]s EXCEPT SELECT %[2]s FROM main.%[3]s ORDER BY %[4]s LIMIT -1)
	) ORDER BY %[4]s, is_fresh`, list("+%s", s.columns), list("%[1]s COLLATE BINARY AS %[1]s", s.columns), s.from, list("%s", s.columns[:s.keyColumns]))
}

func (c *comparer) compareRows(ctx context.Context, table shape) error {
	var count int64
	if err := c.snapshot.QueryRowContext(ctx, `SELECT count(*) FROM fresh.`+table.from).Scan(&count); err != nil {
		return err
	}
	c.result.Rows += count
	rows, err := c.snapshot.QueryContext(ctx, table.selectUnmatched())
	if err != nil {
		return err
	}
	defer rows.Close()
	var inUse []cell // a row whose fresh counterpart may come next
	for games.Yield(ctx) == nil && rows.Next() {
		var isFresh bool
		row, targets := make([]cell, len(table.columns)), []any{&isFresh}
		for i := range row {
			targets = append(targets, &row[i])
		}
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if inUse != nil && !slices.Equal(inUse[:table.keyColumns], row[:table.keyColumns]) {
			c.reportRow(table, inUse, nil)
			inUse = nil
		}
		if isFresh {
			c.reportRow(table, inUse, row)
			row = nil
		}
		inUse = row
	}
	if inUse != nil {
		c.reportRow(table, inUse, nil)
	}
	return cmp.Or(ctx.Err(), rows.Err())
}

// reportRow reports how two rows with one key differ. One of them is nil if its side lacks the key.
func (c *comparer) reportRow(table shape, inUse, fresh []cell) {
	switch {
	case fresh == nil:
		c.result.add(table.name, func() Difference { return Difference{Row: c.nameRow(table, inUse), Views: table.describe(inUse)} })
	case inUse == nil:
		c.result.add(table.name, func() Difference { return Difference{Row: c.nameRow(table, fresh), Log: table.describe(fresh)} })
	default:
		for i, column := range table.columns {
			if inUse[i] != fresh[i] {
				c.result.add(table.name, func() Difference {
					views, log := contrast(inUse[i], fresh[i])
					return Difference{Row: c.nameRow(table, fresh), Column: column, Views: views, Log: log}
				})
			}
		}
	}
}

// nameRow returns a row's key, and the ids by which staff can find what the row is about.
func (c *comparer) nameRow(table shape, row []cell) string {
	var parts []string
	for i, name := range table.columns {
		var ids []string
		if name == "game_no" {
			ids, _ = query(c.fresh, column[string], `SELECT id FROM games WHERE no = ?`, row[i].text) // the key will do without it
		}
		isID := (name == "id" || name == "player") && row[i].isText && row[i].text != ""
		switch {
		case len(ids) > 0:
			parts = append(parts, "game “"+ids[0]+"”")
		case i < table.keyColumns || isID:
			parts = append(parts, name+" "+row[i].excerpt(0))
		}
	}
	return strings.Join(parts, ", ")
}

// describe returns the values of a row, apart from its key.
func (s shape) describe(row []cell) string {
	var parts []string
	for i := s.keyColumns; i < len(row); i++ {
		parts = append(parts, s.columns[i]+" "+row[i].excerpt(0))
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
