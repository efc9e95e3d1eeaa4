package runs

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"spillway/model/setting"
)

// An Identity is what the runs of one recurring job share. Zero values mean "not known".
type Identity struct {
	// Name is the job's, without dates and numbers. The stage of a script follows in brackets.
	Name string
	// Code is the mapper and the reducer: their classes, and digests of a streaming job's commands.
	Code string
	// RecordBytes is the width of the maps' output records, and RecordsPerInput their number for
	// each record read. They stand in where the code is not known.
	RecordBytes, RecordsPerInput float64
}

var (
	datesAndNumbers = regexp.MustCompile(
		`(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[0-9a-f]{16,}\b|\d+([-_:./T ]\d+)*`)
	hiveStage = regexp.MustCompile(`\s*\((Stage-\d+)\)$`)
)

// WithoutNumbers puts "#" for the dates, numbers and ids that tell the runs of a job apart.
func WithoutNumbers(text string) string { return datesAndNumbers.ReplaceAllString(text, "#") }

// Identity returns what tells the run's job from others.
func (r *Run) Identity() Identity {
	c := &r.Conf
	name, stage := strings.TrimSpace(cmp.Or(r.Name, c.JobName)), c.Stage
	if m := hiveStage.FindStringSubmatch(name); m != nil {
		name, stage = strings.TrimSuffix(name, m[0]), cmp.Or(stage, m[1])
	}
	id := Identity{
		Name:            WithoutNumbers(name),
		RecordBytes:     r.Totals.ratio(MapOutputBytes, MapOutputRecords),
		RecordsPerInput: r.Totals.ratio(MapOutputRecords, MapInputRecords),
	}
	if stage != "" {
		id.Name = strings.TrimSpace(id.Name + " (" + stage + ")")
	}
	if c.OfJob || c.MapperClass+c.ReducerClass != "" {
		id.Code = fmt.Sprintf("%s:%s %s:%s",
			c.MapperClass, c.CommandDigests[setting.Map], c.ReducerClass, c.CommandDigests[setting.Reduce])
	}
	return id
}

func (c *Counters) ratio(over, under Counter) float64 {
	if c.Get(under) == 0 {
		return 0
	}
	return c.Float(over) / c.Float(under)
}

// Key leaves out the figures where the code is known, so that it is equal for all runs of such a job.
func (a Identity) Key() Identity {
	if a.Code != "" {
		a.RecordBytes, a.RecordsPerInput = 0, 0
	}
	return a
}

// Difference says why two runs are not of one job, or returns "". What either lacks is not compared.
func (a Identity) Difference(b Identity) string {
	bothCoded := a.Code != "" && b.Code != ""
	mapperA, _, _ := strings.Cut(a.Code, " ")
	mapperB, _, _ := strings.Cut(b.Code, " ")
	apart := func(x, y, factor float64) bool { return !bothCoded && min(x, y) > 0 && max(x, y) > min(x, y)*factor }
	switch {
	case bothCoded && mapperA != mapperB:
		return "the mappers differ"
	case bothCoded && a.Code != b.Code:
		return "the reducers differ"
	case !a.mayBeNamed(b.Name) && !b.mayBeNamed(a.Name):
		return fmt.Sprintf("they are named %q and %q", a.Name, b.Name)
	case apart(a.RecordBytes, b.RecordBytes, 1.25):
		return "their records are of different widths"
	case apart(a.RecordsPerInput, b.RecordsPerInput, 3):
		return "their mappers emit different numbers of records for each one read"
	}
	return ""
}

// mayBeNamed allows for a stage that only the job's configuration would show.
func (a Identity) mayBeNamed(name string) bool {
	return a.Name == "" || a.Name == name || a.Code == "" && strings.HasPrefix(name, a.Name+" (")
}
