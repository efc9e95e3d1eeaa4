package export

import (
	"fmt"
	"slices"
	"strings"

	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/model/launch"
	"spillway/model/memory"
	"spillway/model/setting"
)

// Obeyed is the reverse of [Job]. It rewrites assignments of KEY=VALUE under the names of the settings that this
// job takes them for. It leaves out, with a warning, a key of Hadoop's that the job ignores.
func Obeyed(facts *memory.Facts, job *model.Job, assignments []string) (obeyed, warnings []string) {
	e, given := exporter{now: facts}, map[string]bool{}
	for _, text := range assignments {
		name, value, _ := strings.Cut(text, "=")
		name = strings.TrimSpace(name)
		k, err := setting.LookupKey(name)
		if err == nil && name != k.Param().Short {
			name = k.String()
		}
		for own := range (setting.Tasks | setting.Containers).All() {
			if slices.Contains(e.rule(own).Keys, name) || name == e.name(own) && setting.Containers.Has(own) {
				k, err, given[name] = own, nil, true
			}
		}
		maps, _ := units.ParseNumber(value)
		switch keys := e.rule(k).Keys; {
		case err != nil:
			obeyed = append(obeyed, text)
		case keys != nil && name == k.String() && !given[name]:
			warnings = append(warnings, fmt.Sprintf("This job ignores %s, and goes by %s.", name, words.List(keys)))
		case name == launch.MapsKey && maps >= 1: // first, as a least size overrules it
			splitBytes := min(job.InputBytes()/maps, float64(facts.Current.BlockBytes))
			obeyed = slices.Insert(obeyed, 0, fmt.Sprintf("%s=%.0f", k, max(units.MiB, splitBytes)))
		default:
			obeyed = append(obeyed, k.String()+"="+value)
		}
	}
	keys := e.rule(setting.SplitBytes).Keys
	if missing := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return given[key] }); len(missing) > 0 &&
		len(missing) < len(keys) {
		warnings = append(warnings, "The prediction assumes that you set "+words.List(missing)+" to match.")
	}
	return obeyed, warnings
}
