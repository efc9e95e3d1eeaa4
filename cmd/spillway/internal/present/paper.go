package present

import (
	"bytes"
	"fmt"
	"strings"

	"spillway/cmd/spillway/internal/page"
	"spillway/cmd/spillway/internal/render"
	"spillway/internal/report"
	"spillway/model"
	"spillway/model/setting"
)

// paperJSON is an object from the paper's names to their values, in its order.
type paperJSON report.MapTask

func (t *paperJSON) MarshalJSON() ([]byte, error) {
	var members [][]byte
	for _, q := range report.Quantities {
		v := q.Of((*report.MapTask)(t))
		value := render.Number(v)
		if q.Unit == report.Flag {
			value = fmt.Sprint(v != 0)
		}
		members = append(members, fmt.Appendf(nil, "%q:%s", q.Name, value))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

func quantityCell(unit report.Unit, v float64) page.Cell {
	switch unit {
	case report.Seconds:
		return seconds(v)
	case report.Bytes:
		return size(v)
	case report.Flag:
		return page.Number(v, func(v float64) string { return fmt.Sprint(v != 0) })
	default:
		return count(v)
	}
}

// paperSection sets each of the paper's quantities beside what Hadoop does, where that differs.
func (r *Report) paperSection(job *model.Job, s setting.Settings, paper *report.MapTask) page.Section {
	table, hadoop := r.newTable("paper", "Quantity", "Meaning", "The paper", "Hadoop", "Hadoop 3"), job.InPaperTerms(s)
	table.Retitled = map[string]string{"Hadoop": fmt.Sprintf("Hadoop %d", job.Hadoop)}
	versions := []*report.MapTask{&hadoop}
	if today := *job; job.Hadoop.Release().OldSorter {
		today.Hadoop = setting.Hadoop3
		versions = append(versions, new(today.InPaperTerms(s)))
	} else {
		table.Columns = table.Columns[:len(table.Columns)-1]
	}
	for _, q := range report.Quantities {
		row := []page.Cell{text(q.Name), text(q.Meaning), quantityCell(q.Unit, q.Of(paper))}
		for _, version := range versions {
			cell := quantityCell(q.Unit, q.Of(version))
			if strings.HasPrefix(q.Name, "max") {
				cell = text("")
			} else if cell.Text == row[2].Text {
				cell.Text = ""
			}
			row = append(row, cell)
		}
		table.Add(row...)
	}
	return page.Section{Heading: "The largest map, by the 2011 paper's names", Table: table, Points: []string{
		"Hadoop's columns are empty where they agree with the paper. Their spill file is the mean one.",
		"Since Hadoop 2, data and index share one buffer, so maxSerPairs and maxAccPairs have no counterpart.",
		"Hadoop's times come from Spillway's own costs, and not from the paper's cost factors.",
	}}
}
