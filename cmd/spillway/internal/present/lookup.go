package present

import (
	"math"
	"strconv"

	"spillway/model/setting"
	"spillway/scenarios"
)

// Examples lists the built-in scenarios.
func Examples() (r Report, err error) {
	table := r.newTable("examples", "Name", "Origin", "About")
	for _, name := range scenarios.ExampleNames() {
		file, _ := scenarios.Example(name)
		sc, err := scenarios.Parse(name, file, scenarios.Options{})
		if err != nil {
			return r, err
		}
		table.Add(text(name), text(sc.Origin.String()), text(sc.About))
	}
	return r, nil
}

// Settings lists the table of settings.
func Settings() (r Report) {
	table := r.newTable("settings", "Short name", "Hadoop's key", "Default", "Range", "Old key", "In the paper")
	for k := range setting.AllKeys.All() {
		p := k.Param()
		table.Add(text(p.Short), text(p.Name), text(k.Display(p.Default)), text(limits(p)),
			text(p.OldName), text(p.PaperName))
	}
	return r
}

// limits states a setting's range, leaving out a bound that nobody would meet.
func limits(p *setting.Param) string {
	plain := func(v float64) string { return strconv.FormatFloat(math.Round(v*100)/100, 'f', -1, 64) }
	switch {
	case p.Unit == setting.Switch || p.Unit == setting.CodecClass:
		return ""
	case p.Max < math.MaxInt32:
		return plain(p.Min) + " to " + plain(p.Max)
	case p.Min > 0:
		return "from " + plain(p.Min)
	}
	return ""
}
