package setting

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"spillway/internal/units"
	"spillway/internal/words"
)

var (
	// ErrUnknown is the error about a name that is like no setting's.
	ErrUnknown = errors.New("unknown setting")
	// ErrNotModelled is the error about a key of Hadoop's that has no effect on any prediction.
	ErrNotModelled = errors.New("is not a setting that the model uses")
)

var (
	// Cloudera Manager's API writes an underscore for each of these.
	separators = strings.NewReplacer(".", "_", "-", "_")
	hadoopKey  = regexp.MustCompile(`^(mapreduce|mapred|yarn|io|dfs|fs|hadoop|ipc|stream|hive|pig)(\.[\w-]+)+$`)
	// lookAlikes are real keys that would pass for misspellings of those in the table.
	lookAlikes = regexp.MustCompile(`(min\.split\.size|minsize|pmem-check-enabled|allocation-vcores|maxattempts|` +
		`\.class|\.job\.(dir|id|maps|name|tags)|d\.map\.tasks|d\.output\.compression\.codec|cluster\.\w+\.memory\.mb)$`)
)

// LookupKey finds a setting by Hadoop's key, its old name, Cloudera Manager's, the 2011 paper's or
// its short name, in any letter case.
func LookupKey(name string) (Key, error) {
	name = strings.TrimSpace(name)
	wanted := separators.Replace(name)
	var known []string
	for k := range AllKeys.All() {
		p := &params[k]
		for _, alias := range []string{p.Name, p.OldName, p.PaperName, p.Short, p.clouderaName} {
			if alias == "" {
				continue
			}
			if strings.EqualFold(wanted, separators.Replace(alias)) {
				return k, nil
			}
			known = append(known, alias)
		}
	}
	switch engine, _, _ := strings.Cut(strings.ToLower(name), "."); {
	case engine == "tez" || engine == "spark":
		return 0, fmt.Errorf("%s belongs to %s%s: this is not a MapReduce job, and the model does not apply to it",
			name, strings.ToUpper(engine[:1]), engine[1:])
	case strings.EqualFold(name, SharedOptsKey):
		return 0, fmt.Errorf("%s covers both kinds of task; give %s, %s or both", name, MapHeapMB, ReduceHeapMB)
	}
	switch near, isNear := words.Closest(name, known); {
	case hadoopKey.MatchString(name) && (!isNear || lookAlikes.MatchString(name)):
		return 0, fmt.Errorf("%s %w", name, ErrNotModelled)
	case isNear:
		return 0, fmt.Errorf("unknown setting %q; did you mean %s?", name, near)
	}
	return 0, fmt.Errorf("%w %q", ErrUnknown, name)
}

// Parse reads "KEY=VALUE" and stores the value.
func (o *Overrides) Parse(assignment string) error {
	name, text, ok := strings.Cut(assignment, "=")
	k, err := LookupKey(name)
	if err != nil {
		return err
	}
	if !ok {
		example := k.Format(params[k].Default)
		return fmt.Errorf("%s has no value; write it like %[1]s=%s", strings.TrimSpace(name), example)
	}
	return o.SetText(k, text)
}

// SetText stores a value as a person types it.
func (o *Overrides) SetText(k Key, text string) error {
	v, err := k.Parse(text)
	if err != nil {
		return err
	}
	o.Set(k, v)
	if flags := ParseJVMFlags(text); Heaps.Has(k) && flags.MaxHeapMB > 0 {
		o.Flags[k.Side()] = flags
	}
	return nil
}

// Parse reads a value as a person types it, and checks its range.
func (k Key) Parse(text string) (float64, error) {
	v, err := params[k].Unit.Parse(text)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", k, err)
	}
	return v, k.Check(v)
}

// Check refuses a value that Hadoop rejects or never finishes with.
func (k Key) Check(v float64) error {
	p := &params[k]
	if v >= p.Min && v <= p.Max {
		return nil
	}
	switch value := strconv.FormatFloat(v, 'f', -1, 64); {
	case p.Unit == Fraction && p.Max == 1 && v > 1 && v <= 100:
		share := units.RoundTo(v/100, 9)
		return fmt.Errorf("%s is %s, but it is a share of at most 1; write %g or %s%%", k, value, share, value)
	case v > p.Max:
		return fmt.Errorf("%s is %s; Hadoop allows at most %.0f", k, value, p.Max)
	case p.belowMin != "":
		return fmt.Errorf("%s is %s: %s; use at least %g", k, value, p.belowMin, p.Min)
	case p.Min == aboveZero:
		return fmt.Errorf("%s is %s; it must be above 0", k, value)
	default:
		return fmt.Errorf("%s is %s; Hadoop needs at least %g", k, value, p.Min)
	}
}
