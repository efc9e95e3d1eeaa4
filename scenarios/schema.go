package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
	"spillway/scenarios/internal/form"
	"spillway/scenarios/internal/infer"
)

// FormatVersion is the version of the scenario file that this release writes.
const FormatVersion = 3

// The limits of a scenario.
const (
	maxTasks      = 1e9
	maxNodes      = 1e6
	maxTaskBytes  = 1024 * units.TiB
	maxTaskRecord = 1e15
	maxSeconds    = 1e8
	maxLines      = 200 // of notes, or of runs
)

// A document is a scenario file: a scenario, and the shorthands that a person may
// write in place of some of its figures.
type document struct {
	*Scenario
	version                int
	settings               setting.Overrides
	ran                    setting.Overrides   // the run's settings, where the file has a run
	runs                   []setting.Overrides // each on top of the run's settings
	survived, oldAPISplits bool                // of formats 1 and 2

	mapSeconds, reduceSeconds float64
	hardwareStated            bool
	fixedKeys                 float64
	leaves                    []leaves
	paperMaps                 paperMaps
	paperCompressed           [2]struct{ on, stated bool }
}

// leaves is one point of a combiner's curve.
type leaves struct{ of, left float64 }

func field(name string, v form.Value, comment ...string) form.Field {
	return form.Field{Name: name, Value: v, Comment: strings.Join(comment, "")}
}

// schema describes the file. docs/scenario-format.md is its manual.
func (d *document) schema() form.Value {
	job := &d.Job
	seconds := form.Seconds(0, maxSeconds)
	return form.Section(
		field("spillway", form.Number(&d.version, form.Whole(1, 1e9)).Then(d.checkVersion)),
		field("name", form.Text(&d.Name)),
		field("about", form.Text(&d.About)),
		field("origin", form.Choice(&d.Origin, originNames)),
		field("hadoop", form.Choice(&job.Hadoop, []string{"", "1", "2", "3"})),
		field("settings", d.settingsValue(&d.settings), "The current settings. Any other is at Hadoop's default."),
		field("assumed", keysValue(&d.Memory.Assumed),
			"Settings that no input stated. Give one a value above to say what the run had."),
		field("final", keysValue(&d.Memory.Final), "Settings that a job may not change."),
		field("run", d.runValue(), "What the run showed. Memory is given to buffers only on this evidence."),
		form.Field{
			Name: "maps", Value: form.List(&job.Maps, infer.MaxGroups, mapGroupValue),
			Comment: "Groups of map tasks, with the size of one task.", Hint: ", with the size of one task",
		},
		field("partitions", form.List(&job.Partitions, infer.MaxGroups, partitionValue),
			"Groups of reducers, with the share of the records that each receives."),
		field("map_seconds", form.Number(&d.mapSeconds, seconds).ReadOnly()),
		field("reduce_seconds", form.Number(&d.reduceSeconds, seconds).ReadOnly()),
		field("combiner", d.combinerValue(), "The curve of distinct keys, which is what the combiner leaves."),
		field("files", form.Section(
			field("framing_bytes", form.Number(&job.FramingBytes, form.Between(0, 100))),
			field("compress_ratio", form.Number(&job.CompressRatio, form.Between(0, 100))),
			field("output_ratio", form.Always(&job.OutputRatio, form.Between(0, 1e12).In(1))),
			field("input_files", form.Number(&job.InputFiles, form.Count(0, maxTaskRecord))),
			field("reduce_input_groups", form.Number(&job.Keys, form.Count(0, 1e19))),
			field("reduce_output_records", form.Number(&job.Results, form.Count(0, 1e19))),
			field("job_xml", form.Number(&job.JobFileBytes, form.Size(0, units.GiB))),
		)),
		field("memory", d.statedValue(), "What the job's own code needs, on your word."),
		field("launch", d.launchValue(), "How settings reach the job. JVM flags themselves are never stored."),
		field("cluster", d.clusterValue()),
		field("hardware", d.hardwareValue(), "What one task gets of the disk and the network."),
		field("costs", costsValue(&job.Costs), "The time of a unit of each kind of work."),
		field("paper", d.paperValue(), "The 2011 paper's statistics, and its cost factors in nanoseconds."),
		field("evidence", form.Section(
			field("timing", form.Choice(&job.Evidence.Timing, []string{"none", "tasks", "phases"})),
			field("maps_at_once", form.Number(&job.Evidence.AtOnce[setting.Map], form.Whole(0, maxTasks))),
			field("reducers_at_once", form.Number(&job.Evidence.AtOnce[setting.Reduce], form.Whole(0, maxTasks))),
			field("reducers_untimed", form.Flag(&job.Evidence.ReducersUntimed)),
			field("cores_assumed", form.Flag(&job.Evidence.CoresAssumed)),
			field("unrest", form.Number(&job.Evidence.Unrest, form.Between(0, 10).In(1))),
			field("varied", form.Number(&job.Evidence.Varied, form.Between(0, 1000).In(1))),
			field("inferred", form.Flag(&job.Evidence.Inferred)),
			field("disputed", form.Flag(&job.Evidence.Disputed)),
			field("runs", form.List(&d.runs, maxLines, d.settingsValue)),
		), "The runs that the costs were fitted to, as changes to the run's settings."),
		field("caveats", form.List(&d.caveats, maxLines, caveatValue), "What was guessed in reading the run."),
		field("notes", form.List(&d.notes, maxLines, form.Text)),
		field("warnings", form.List(&d.warnings, maxLines, form.Text)),
	).Then(d.checkWhole)
}

func (d *document) checkVersion() error {
	if d.version > FormatVersion {
		return fmt.Errorf("the file is of format %d, and this release reads up to %d; upgrade Spillway",
			d.version, FormatVersion)
	}
	return nil
}

func (d *document) checkWhole() error {
	if err := d.completePaper(); err != nil {
		return err
	}
	if len(d.Job.Maps) == 0 && !d.Memory.Run.Outcome.Died() {
		return errors.New("the scenario has no maps; add a line like \"maps: {tasks: 100, output: 512 MiB, " +
			"record_size: 100}\"")
	}
	return nil
}

func (d *document) settingsValue(o *setting.Overrides) form.Value {
	value := func(k setting.Key) form.Value {
		parse := func(text string) error { return o.SetText(k, text) }
		return form.Scalar(parse, func() string { return o.Values.Text(k) })
	}
	return form.Value{
		Read: func(r *form.Reader, n *yaml.Node) {
			r.Entries(n, "", func(name *yaml.Node) (form.Value, bool) {
				k, err := setting.LookupKey(name.Value)
				if err == nil && o.Keys.Has(k) {
					err = fmt.Errorf("%s is given twice; keep one", k)
				}
				switch {
				case errors.Is(err, setting.ErrNotModelled): // its value may be a secret
					d.notes = append(d.notes, err.Error()+", so it is left out.")[:min(len(d.notes)+1, maxLines)]
				case err == nil:
				case d.paperValue().Has(name.Value):
					r.Failf(name, "%s is not a setting of Hadoop's; write it under paper", name.Value)
				case name.Value == "pNumNodes":
					r.Failf(name, "pNumNodes is not a setting of Hadoop's; write it as nodes, under cluster")
				default:
					r.Failf(name, "%v", err)
				}
				return value(k), err == nil
			})
		},
		Has: func(name string) bool {
			_, err := setting.LookupKey(name)
			return err == nil || errors.Is(err, setting.ErrNotModelled)
		},
		Write: func() *yaml.Node {
			var fields []form.Field
			for k := range o.Keys.All() {
				fields = append(fields, field(k.String(), value(k)))
			}
			return form.Section(fields...).Write()
		},
	}
}

func keysValue(set *setting.KeySet) form.Value {
	keys := slices.Collect(set.All())
	return form.List(&keys, maxLines, func(k *setting.Key) form.Value {
		parse := func(name string) (err error) {
			if *k, err = setting.LookupKey(name); err == nil {
				set.Add(*k)
			}
			return err
		}
		return form.Scalar(parse, func() string { return k.Param().Short })
	}).InLine()
}

func mapGroupValue(g *model.MapGroup) form.Value {
	var recordBytes float64
	size, count := form.Size(0, maxTaskBytes), form.Count(0, maxTaskRecord)
	stated := false
	complete := func() error {
		switch hasRecords, hasBytes := g.Records > 0, g.Bytes > 0; {
		case recordBytes > 0 && hasRecords && hasBytes:
			return errors.New("give two of output, records and record_size, not all three")
		case recordBytes > 0 && hasRecords:
			g.Bytes = g.Records * recordBytes
		case recordBytes > 0 && hasBytes:
			g.Records = max(1, float64(int64(g.Bytes/recordBytes+0.5)))
		case !stated || hasBytes && !hasRecords:
			return errors.New("a group of maps needs two of output, records and record_size")
		}
		switch {
		case g.Bytes > maxTaskBytes:
			return fmt.Errorf("a task emits %s; the most is %s", units.FormatBytes(g.Bytes), units.FormatBytes(maxTaskBytes))
		case g.Bytes > 0 && g.Bytes < g.Records/2:
			return fmt.Errorf("output is %.0f bytes for %.0f records; give it a unit, as in 512 MiB", g.Bytes, g.Records)
		case recordBytes > g.Bytes:
			return fmt.Errorf("output is %.0f bytes, less than one record; give it a unit, as in 512 MiB", g.Bytes)
		}
		g.Tasks = max(1, g.Tasks)
		return nil
	}
	return form.Section(
		field("tasks", form.Number(&g.Tasks, form.Whole(1, maxTasks))),
		field("input", form.Number(&g.InputBytes, size)),
		field("input_records", form.Number(&g.InputRecords, count)),
		field("output", form.Always(&g.Bytes, size).Sets(&stated)),
		field("records", form.Always(&g.Records, count)),
		field("record_size", form.Number(&recordBytes, form.Size(1, maxTaskBytes)).ReadOnly()),
	).Then(complete)
}

func partitionValue(p *model.Partition) form.Value {
	return form.Section(
		field("tasks", form.Number(&p.Tasks, form.Whole(1, maxTasks))),
		field("share", form.Always(&p.Share, form.Between(0, 1))),
	).Then(func() error { p.Tasks = max(1, p.Tasks); return nil })
}

func (d *document) combinerValue() form.Value {
	curve, count := &d.Job.Combiner, form.Count(1, maxTaskRecord)
	point := func(l *leaves) form.Value {
		return form.Section(field("of", form.Number(&l.of, count)),
			field("left", form.Number(&l.left, count))).Then(func() error {
			if l.left == 0 || l.left > l.of {
				return errors.New("a combiner leaves at least 1 record and no more than it is given; write it like {of: " +
					"1000000, left: 90000}")
			}
			return nil
		})
	}
	return form.Section(
		field("keys", form.Number(&d.fixedKeys, count).ReadOnly()),
		field("leaves", form.List(&d.leaves, maxLines, point).ReadOnly()),
		field("scale", form.Number(&curve.Scale, form.Between(1e-140, 1e30))),
		field("exponent", form.Number(&curve.Exponent, form.Between(-1000, 0.9999))),
		field("vocabulary", form.Number(&curve.Vocabulary, form.Between(1, 1e30))),
		field("seen", form.List(&curve.Seen, maxLines, keyPointValue)),
		field("widening", form.Number(&curve.Widening, form.Between(-1, 1e9))),
		field("unevenness", form.Number(&curve.Unevenness, form.Between(0, 0.9))),
		field("old_api", form.Flag(&curve.InReducers)),
	).Then(func() error {
		slices.SortStableFunc(curve.Seen, func(a, b model.KeyPoint) int { return cmp.Compare(a.Records, b.Records) })
		keys, points := d.fixedKeys > 0, len(d.leaves) > 0
		if keys && points || (keys || points) == curve.Known() {
			return errors.New("combiner needs exactly one of keys, leaves and scale")
		}
		return nil
	})
}

func keyPointValue(p *model.KeyPoint) form.Value {
	return form.Section(
		field("records", form.Number(&p.Records, form.Count(1, maxTaskRecord))),
		field("ratio", form.Number(&p.Ratio, form.Between(1e-30, 1e30))),
		field("unevenness", form.Number(&p.Unevenness, form.Between(0, 0.9))),
	).Then(func() error { p.Records, p.Ratio = max(1, p.Records), cmp.Or(p.Ratio, 1); return nil })
}

func (d *document) clusterValue() form.Value {
	c := &d.Job.Cluster
	perNode, seconds, share := form.Between(0, 1e6).In(1), form.Seconds(0, maxSeconds), form.Between(-1, 1e9).In(1)
	return form.Section(
		field("nodes", form.Number(&c.Nodes, form.Whole(1, maxNodes))),
		field("node_memory", form.Number(&c.NodeMemoryMB, form.Memory())),
		field("share", form.Number(&c.ShareMB, form.Memory())),
		field("cores", form.Number(&c.Cores, perNode)),
		field("tasks_per_core", form.Number(&c.TasksPerCore, perNode)),
		field("maps_per_node", form.Number(&d.format1.mapsPerNode, perNode)),
		field("reducers_per_node", form.Number(&d.format1.reducersPerNode, perNode)),
		field("overhead_seconds", form.Number(&c.OverheadSeconds, seconds)),
		field("handover_seconds", form.Number(&c.HandoverSeconds, seconds)),
		field("stagger_seconds", form.Number(&c.StaggerSeconds, seconds)),
		field("lag", form.Section(
			field("maps", form.Number(&c.Lag.Maps, share)),
			field("reducers", form.Number(&c.Lag.Reducers, share)),
			field("wait_seconds", form.Number(&c.Lag.WaitSeconds, form.Seconds(-maxSeconds, maxSeconds))),
		).InLine()),
	).Then(func() error {
		const leastNodeMB = 128
		if c.Nodes == 0 && c.NodeMemoryMB == 0 && c.Cores == 0 && (c.ShareMB >= leastNodeMB || c.TasksPerCore > 0) {
			return nil // what a console log shows
		}
		if c.Nodes == 0 || c.NodeMemoryMB < leastNodeMB && c.ShareMB == 0 || c.NodeMemoryMB == 0 {
			return errors.New("a cluster needs nodes, and node_memory with its unit, as in 48 GiB")
		}
		return nil
	})
}

// hardwareValue takes the figures that a file leaves out from the profile that it names.
func (d *document) hardwareValue() form.Value {
	h := &d.Job.Hardware
	byName := func(name string) (err error) {
		*h, err = model.LookupProfile(name)
		return err
	}
	var stated [3]bool
	complete := func() error {
		profile, err := model.LookupProfile(h.Name)
		if err != nil && !stated[0] {
			return fmt.Errorf("%w, or give its disk_per_second", err)
		}
		figures := [...]*float64{&h.DiskBytesPerSecond, &h.SeekSeconds, &h.NetworkBytesPerSecond}
		for i, v := range [...]float64{profile.DiskBytesPerSecond, profile.SeekSeconds, profile.NetworkBytesPerSecond} {
			if err == nil && !stated[i] {
				*figures[i] = v
			}
		}
		return nil
	}
	rate := form.Size(1, 1024*units.TiB)
	return form.Either(form.Scalar(byName, nil), form.Section(
		field("name", form.Text(&h.Name)),
		field("disk_per_second", form.Always(&h.DiskBytesPerSecond, rate).Sets(&stated[0])),
		field("seek_ms", form.Always(&h.SeekSeconds, form.Between(0, 1e12).In(1e-3)).Sets(&stated[1])),
		field("network_per_second", form.Always(&h.NetworkBytesPerSecond, rate).Sets(&stated[2])),
	).Then(complete)).Sets(&d.hardwareStated)
}

func costsValue(costs *model.Costs) form.Value {
	var fields []form.Field
	for f := range model.NumFactors {
		info := f.Info()
		fields = append(fields, field(info.Name, form.Always(&costs[f], form.Between(0, 1e30).In(info.Unit))))
	}
	return form.Section(fields...)
}
