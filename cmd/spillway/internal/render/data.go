package render

import (
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"spillway/cmd/spillway/internal/page"
	"spillway/internal/units"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
)

// JSON writes a value, indented.
func JSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// JSONTable writes a table as its columns and rows. Numbers are in base units.
func JSONTable(w io.Writer, t *page.Table) error {
	rows := make([][]any, len(t.Rows))
	for i, row := range t.Rows {
		for _, cell := range row {
			var value any = cell.Text
			if cell.Numeric {
				value = json.Number(Number(cell.Value))
			}
			rows[i] = append(rows[i], value)
		}
	}
	return JSON(w, map[string]any{"columns": t.Columns, "rows": rows})
}

// Number writes a whole number in full, and any other to nine digits.
func Number(v float64) string {
	if v != float64(int64(v)) {
		v = units.RoundTo(v, 9)
	}
	return strconv.FormatFloat(v+0, 'f', -1, 64)
}

// inert keeps a spreadsheet from running text as a formula.
func inert(text string) string {
	if trimmed := strings.TrimLeft(text, " \t\r\n"); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
		return "'" + Plain(text)
	}
	return Plain(text)
}

// CSV writes a table. Numbers are in base units, whatever people are shown.
func CSV(w io.Writer, t *page.Table) error {
	records := [][]string{nil}
	for _, title := range t.Columns {
		records[0] = append(records[0], inert(title))
	}
	for _, row := range t.Rows {
		var record []string
		for _, cell := range row {
			if cell.Numeric {
				record = append(record, Number(cell.Value))
			} else {
				record = append(record, inert(cell.Text))
			}
		}
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}

// Grid streams every point of a problem's grid as CSV. An unsafe point has its
// hazard and no costs. A job that was not searched has only the header.
func Grid(ctx context.Context, w io.Writer, sp *sweep.Space, searched bool) error {
	out := csv.NewWriter(w)
	keys := slices.Collect((sp.Grid.Keys() | setting.Heaps).All())
	var record []string
	for _, k := range keys {
		record = append(record, k.String())
	}
	record = append(record, "hazard", "cost", "spills", "map_seconds", "job_seconds", "mb_seconds", "disk_bytes")
	if err := out.WriteAll([][]string{record}); err != nil || !searched {
		return err
	}
	written := slices.Repeat([]float64{math.NaN()}, len(keys)) // most settings are as in the row before
	clear(record)
	err := sp.Each(ctx, func(c *sweep.Cursor) error {
		s, score := c.Settings(), c.Score
		for i, k := range keys {
			switch {
			case s.Get(k) == written[i]:
			case !setting.Heaps.Has(k):
				record[i] = s.Text(k)
			case !sp.Guard.Unknown().Has(k): // in MiB, as -Xmx would read as a formula
				record[i] = Number(s.Get(k))
			}
			written[i] = s.Get(k)
		}
		costs := record[len(keys):]
		clear(costs)
		costs[0] = c.Hazard.Code()
		if c.Hazard == memory.Safe {
			for i, v := range [...]float64{
				c.Cost, float64(score.Spills), score.MapSeconds,
				score.JobSeconds, score.MBSeconds, score.DiskBytes,
			} {
				costs[1+i] = Number(v)
			}
			if score.JobSeconds == 0 {
				costs[4] = ""
			}
		}
		return out.Write(record)
	})
	out.Flush()
	return cmp.Or(err, out.Error())
}
