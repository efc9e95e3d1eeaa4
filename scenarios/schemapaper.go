package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"spillway/internal/report"
	"spillway/model"
	"spillway/model/setting"
	"spillway/scenarios/internal/form"
)

// paperMaps is the paper's way to state a job's maps, beside pSplitSize.
type paperMaps struct {
	mappers                           int
	inputPairWidth, sizeSel, pairsSel float64
}

// paperCompression lists what counts only where the job's input, or its output, is compressed.
var paperCompression = [2]struct{ flag, ratio, cost string }{
	{"pIsInCompressed", report.InputCompressRatio, "cInUncomprCPUCost"},
	{"pIsOutCompressed", "sOutCompressRatio", "cOutComprCPUCost"},
}

// paperValue takes the 2011 paper's statistics, and its cost factors in nanoseconds.
func (d *document) paperValue() form.Value {
	const nanosecond = 1e-9
	m, share := &d.paperMaps, form.Between(1e-9, 1e9).In(1)
	fields := []form.Field{
		field("pNumMappers", form.Number(&m.mappers, form.Whole(1, maxTasks)).ReadOnly()),
		field("sInputPairWidth", form.Number(&m.inputPairWidth, form.Size(1, maxTaskBytes)).ReadOnly()),
		field("sMapSizeSel", form.Number(&m.sizeSel, share).ReadOnly()),
		field("sMapPairsSel", form.Number(&m.pairsSel, share).ReadOnly()),
	}
	for i, c := range paperCompression {
		flag := &d.paperCompressed[i]
		fields = append(fields, field(c.flag, form.Flag(&flag.on).Sets(&flag.stated).ReadOnly()))
	}
	for _, symbol := range report.Symbols {
		v, stated := d.Job.Paper[symbol.Name]
		kind := form.Between(1e-9, 100).In(1)
		if symbol.IsCost {
			kind = form.Between(0, 1e15).In(nanosecond)
		}
		value := form.Always(&v, kind).Then(func() error {
			if d.Job.Paper == nil {
				d.Job.Paper = report.Profile{}
			}
			d.Job.Paper[symbol.Name] = v
			return nil
		})
		fields = append(fields, field(symbol.Name, value.WrittenIf(stated)))
	}
	return form.Section(fields...)
}

// completePaper makes a job of the paper's statistics, for today's Hadoop to be predicted from as well.
func (d *document) completePaper() error {
	job, m := &d.Job, d.paperMaps
	for i, c := range paperCompression {
		_, hasRatio := job.Paper[c.ratio]
		if flag := d.paperCompressed[i]; flag.on && !hasRatio {
			return fmt.Errorf("%s is true, so paper needs %s too", c.flag, c.ratio)
		} else if !flag.on && (flag.stated || !hasRatio) {
			delete(job.Paper, c.ratio)
			delete(job.Paper, c.cost)
		}
	}
	if m != (paperMaps{}) {
		if len(job.Maps) > 0 || m.inputPairWidth == 0 || d.settings.Values.SplitBytes == 0 {
			return errors.New("state the maps either under maps, or by pSplitSize in settings and sInputPairWidth in paper")
		}
		split := float64(d.settings.Values.SplitBytes)
		size := split / cmp.Or(job.Paper[report.InputCompressRatio], 1)
		pairs := size / m.inputPairWidth
		g := model.MapGroup{
			Tasks: max(1, m.mappers), InputBytes: split, InputRecords: pairs,
			Records: pairs * cmp.Or(m.pairsSel, 1), Bytes: size * cmp.Or(m.sizeSel, 1),
		}
		if g.Records < 1 || g.Records > maxTaskRecord || g.Bytes > maxTaskBytes || g.Bytes < g.Records/2 {
			return errors.New("paper's statistics leave a map under one record, or more than any can emit; check their sizes")
		}
		job.Maps, job.Hadoop = []model.MapGroup{g}, cmp.Or(job.Hadoop, setting.Hadoop1)
	}
	job.CompressRatio = cmp.Or(job.CompressRatio, job.Paper[report.IntermCompressRatio])
	left, stated := job.Paper[report.CombinePairsSel]
	if stated && len(job.Maps) > 0 && !job.Combiner.Known() && d.fixedKeys == 0 && len(d.leaves) == 0 {
		s, g := d.settings.Apply(setting.Defaults(setting.Hadoop1)), job.LargestMap()
		spill := (&report.Inputs{
			PSortMB: s.SortMB, PSpillPerc: s.SpillPercent, PSortRecPerc: s.RecordPercent, PSortFactor: 2, PNumReducers: 1,
			OutMapPairs: max(1, g.Records), OutMapSize: g.Bytes,
		}).MapTask().SpillBufferPairs
		d.leaves = []leaves{{of: spill, left: math.Max(1, spill*min(1, left))}}
	}
	return nil
}
