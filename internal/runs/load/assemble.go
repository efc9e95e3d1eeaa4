package load

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"spillway/internal/runs"
	"spillway/internal/runs/internal/conf"
	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model/setting"
)

// run makes one run of the contents, with the site files beneath its own configuration.
func (c *contents) run(opts Options, site []*conf.File) (*runs.Run, error) {
	parts := slices.Concat(c.histories, c.replies, c.logs)
	if len(parts)+len(c.confs) == 0 {
		return nil, runs.Fault(c.source, "it holds no history, counters, task log or configuration",
			"give the folder that holds one run's files itself, or one of the files")
	}
	jobs := runs.GroupByJob(append(parts, c.confParts(len(parts) == 0)...))
	job, err := c.choose(jobs, opts.Job)
	if err != nil {
		return nil, err
	}
	run, err := runs.Merge(job.Parts)
	if err != nil {
		return nil, err
	}
	run.Source = c.source
	if err := configure(run, c.confsOf(run.ID, site)); err != nil {
		return nil, err
	}
	if err := cmp.Or(stateMaps(run, opts.Maps), run.Complete()); err != nil {
		return nil, err
	}
	if run.Conf.Settings.Keys.Has(setting.Reducers) && run.Reducers != runs.Unknown {
		run.Conf.Settings.Set(setting.Reducers, float64(run.Reducers)) // a site file's number is only a default
	}
	return run, nil
}

// stateMaps takes the user's number of maps, unless the run contradicts it.
func stateMaps(run *runs.Run, maps int) error {
	var problem string
	switch shuffled := run.Totals.Get(runs.ShuffledMaps); {
	case maps == 0:
		return nil
	case run.OneTask:
		problem = "it holds the logs of some tasks, and not the job's own counters"
	case run.Maps != runs.Unknown && run.Maps != maps:
		problem = "it shows " + words.Plural(run.Maps, "map")
	case maps < run.LeastMaps:
		problem = "it shows at least " + words.Plural(run.LeastMaps, "map")
	case !run.Status.Partial() && shuffled%int64(maps) != 0:
		problem = fmt.Sprintf("its %q is %d, which is maps × reducers", runs.ShuffledMaps.Label(), shuffled)
	default:
		run.Maps = maps
		return nil
	}
	return runs.Fault(run.Source, problem,
		fmt.Sprintf("that rules out %s, so correct the number or leave it out", words.Plural(maps, "map")))
}

// confParts lets configurations count among the jobs. Alone, they make a run with nothing but settings.
func (c *contents) confParts(alone bool) []runs.Part {
	parts := make([]runs.Part, len(c.confs))
	for i, file := range c.confs {
		parts[i].Run = runs.New(file.Name)
		parts[i].ID = file.JobID
		if !alone {
			parts[i].Lack = runs.Fault(file.Name, "this configuration is all there is of its job, and it holds no map counters",
				"put the job's history beside it")
		}
	}
	return parts
}

// confsOf stacks the input's site files, those that the user added, and the job's own.
func (c *contents) confsOf(jobID string, added []*conf.File) []*conf.File {
	var site, own []*conf.File
	for _, file := range c.confs {
		switch id := file.JobID; {
		case id == "" && !file.OfJob:
			site = append(site, file)
		case id == "" || id == jobID:
			own = append(own, file)
		}
	}
	return slices.Concat(site, added, own)
}

func configure(run *runs.Run, files []*conf.File) error {
	result, err := conf.Resolve(files, run.Hadoop)
	if err != nil {
		return err
	}
	result.Shown |= run.Conf.Settings.Keys
	result.Settings.Merge(run.Conf.Settings) // a task's log shows what really applied
	run.Conf, run.Hadoop = result.Conf, result.Hadoop
	run.Warnings = append(run.Warnings, result.Warnings...)
	if run.Reducers == runs.Unknown && result.OfJob && result.Settings.Keys.Has(setting.Reducers) {
		run.Reducers = result.Settings.Values.Reducers
	}
	return nil
}

// choose returns the parts of the wanted job, or of the only one.
func (c *contents) choose(jobs []*runs.Job, wanted string) (*runs.Job, error) {
	usable := func(job *runs.Job) bool { return slices.ContainsFunc(job.Parts, runs.Part.Usable) }
	if wanted == "" && (len(jobs) == 1 || !slices.ContainsFunc(jobs, usable)) {
		return jobs[0], nil
	}
	problem := fmt.Sprintf("it holds %d jobs", len(jobs))
	if wanted != "" {
		matches := matching(jobs, strings.ToLower(strings.TrimSpace(wanted)))
		if len(matches) == 1 {
			return matches[0], nil
		}
		problem = fmt.Sprintf("%q matches %d of its %s", wanted, len(matches), words.Plural(len(jobs), "job"))
	}
	return nil, runs.Fault(c.source, problem, "choose one, by position or id:"+c.list(jobs)).Wrap(runs.ErrWhichJob)
}

// matching reads 2 as a position where there is one, and 0002 as the end of an id.
func matching(jobs []*runs.Job, wanted string) []*runs.Job {
	if n, err := strconv.Atoi(wanted); err == nil && strconv.Itoa(n) == wanted && n >= 1 && n <= len(jobs) {
		return jobs[n-1 : n]
	}
	wanted = strings.Replace(wanted, "application_", "job_", 1)
	return slices.DeleteFunc(slices.Clone(jobs), func(job *runs.Job) bool { return !strings.HasSuffix(job.ID, wanted) })
}

func (c *contents) list(jobs []*runs.Job) string {
	const maxListed = 30
	var list strings.Builder
	for i, job := range jobs[:min(len(jobs), maxListed)] {
		first := &job.Parts[0]
		fmt.Fprintf(&list, "\n  %d  %s", i+1, cmp.Or(job.ID, "(no id)"))
		if first.Name != "" {
			fmt.Fprintf(&list, "  %.40q", first.Name)
		}
		if first.Totals.Has(runs.MapOutputRecords) {
			fmt.Fprintf(&list, "  %s map output records", units.FormatCount(first.Totals.Float(runs.MapOutputRecords)))
		}
		if first.Source != c.source {
			fmt.Fprintf(&list, "  in %s", filepath.Base(first.Source))
		}
	}
	if len(jobs) > maxListed {
		fmt.Fprintf(&list, "\n  and %d more", len(jobs)-maxListed)
	}
	return list.String()
}
