package plots

import (
	"math"
	"slices"
	"sort"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"spillway/internal/report"
	"spillway/internal/units"
	"spillway/model/setting"
	"spillway/sweep"
)

// An axis maps values to positions between 0 and 1. Values are in base units, such as seconds,
// whatever the labels count in.
type axis struct {
	min, max float64
	log      bool
	title    string
	ticks    []plot.Tick
	edges    []float64 // of a setting's axis: the positions that bound the cells of its values
}

func (a axis) normalizer() plot.Normalizer {
	if a.log {
		return plot.LogScale{}
	}
	return plot.LinearScale{}
}

func (a axis) position(v float64) float64 { return a.normalizer().Normalize(a.min, a.max, v) }

// between returns the value a share of the way from x to y, or beyond either.
func (a axis) between(x, y, share float64) float64 {
	if a.log {
		return x * math.Pow(y/x, share)
	}
	return x + (y-x)*share
}

// withTicks labels those of the candidates that lie on the axis, at least a share
// of it apart. Earlier candidates win.
func (a axis) withTicks(apart float64, label func(float64) string, candidates ...float64) axis {
	for _, v := range candidates {
		crowds := func(t plot.Tick) bool { return math.Abs(a.position(t.Value)-a.position(v)) < apart }
		if v >= a.min && v <= a.max && !slices.ContainsFunc(a.ticks, crowds) {
			a.ticks = append(a.ticks, plot.Tick{Value: v, Label: label(v)})
		}
	}
	return a
}

// roundValues lists the round numbers of an axis: 1, 2 and 5 times a power of ten
// over a wide logarithmic range, and even steps otherwise.
func (a axis) roundValues() (values []float64) {
	if a.log && a.max/a.min > 5 {
		for _, digit := range []float64{1, 5, 2} {
			for power := math.Floor(math.Log10(a.min)); power <= math.Log10(a.max); power++ {
				values = append(values, digit*math.Pow(10, power))
			}
		}
		return values
	}
	const mostSteps = 6
	step := math.Pow(10, math.Floor(math.Log10((a.max-a.min)/mostSteps)))
	for _, multiple := range []float64{1, 2, 5, 10} {
		if (a.max-a.min)/(step*multiple) <= mostSteps {
			step *= multiple
			break
		}
	}
	for n := range mostSteps + 1 {
		values = append(values, units.RoundTo((math.Ceil(a.min/step)+float64(n))*step, 12))
	}
	return values
}

// A unit is what the labels of an axis count in.
type unit struct {
	name   string
	symbol string  // of a unit of time
	size   float64 // in base units
	from   float64 // it is used once the axis's largest value is this
}

// unitsOf lists the units of each kind of quantity, smallest first.
var unitsOf = [...][]unit{
	report.Seconds: {{"Seconds", "s", 1, 0}, {"Minutes", "min", 60, 300}, {"Hours", "h", 3600, 2 * 3600}},
	report.Bytes:   {{"Bytes", "", 1, 0}, {"MiB", "", units.MiB, units.MiB}, {"GiB", "", units.GiB, 10 * units.GiB}},
	report.Records: {{"Records", "", 1, 0}, {"Millions", "", 1e6, 1e6}},
	report.Count:   {{"Count", "", 1, 0}},
	report.Flag:    {{"Count", "", 1, 0}},
}

func (u unit) number(v float64) string { return units.FormatNumber(v / u.size) }

var gibHours = unit{name: "GiB-hours", size: 1 / sweep.GiBHours(1)}

// unitFor returns the unit for values up to largest.
func unitFor(kind report.Unit, largest float64) unit {
	all := unitsOf[kind]
	for len(all) > 1 && largest >= all[1].from {
		all = all[1:]
	}
	return all[0]
}

func costUnit(o sweep.Objective, largest float64) unit {
	switch o {
	case sweep.MemoryTime:
		return gibHours
	case sweep.Disk:
		return unitFor(report.Bytes, largest)
	}
	return unitFor(report.Seconds, largest)
}

// of returns the unit under a title that names the quantity too, as in "Job time in minutes".
func (u unit) of(quantity string) unit {
	if u != gibHours {
		u.name = strings.ToLower(u.name)
	}
	u.name = quantity + " in " + u.name
	return u
}

// in titles the axis with a unit. It labels the given values, and then the round numbers of that unit.
func (a axis) in(u unit, apart float64, values ...float64) axis {
	a.title = u.name
	for _, v := range (axis{min: a.min / u.size, max: a.max / u.size, log: a.log}).roundValues() {
		values = append(values, v*u.size)
	}
	return a.withTicks(apart, u.number, values...)
}

// linearAxis covers a range, which it widens if that is a single value.
func linearAxis(u unit, low, high float64) axis {
	if high <= low {
		high = low + max(u.size, math.Abs(low)/10)
	}
	return axis{min: low, max: high}.in(u, 0.05)
}

// settingAxis gives each value of a setting a cell. width is the room that the axis will have.
func settingAxis(values sweep.Axis, width vg.Length) axis {
	v, param := values.Values, values.Key.Param()
	low, high := v[0], v[len(v)-1]
	a := axis{title: param.Title, log: low > 0 && high/low >= 6 && param.Unit != setting.Fraction}
	if param.Unit == setting.Mebibytes || param.Unit == setting.HeapSize {
		a.title += " in MiB"
	}
	a.min, a.max = low-1, high+1
	if len(v) > 1 {
		a.min, a.max = a.between(low, v[1], -0.5), a.between(high, v[len(v)-2], -0.5)
	}
	if a.log { // a lone small value would otherwise take half the axis
		const widest = 1.5
		a.min, a.max = max(a.min, low/widest), min(a.max, high*widest)
	}
	a.edges = []float64{0}
	for i := 1; i < len(v); i++ {
		a.edges = append(a.edges, a.position(a.between(v[i-1], v[i], 0.5)))
	}
	a.edges = append(a.edges, 1)

	const few, labelWidth = 10, 34
	label, candidates, apart := units.FormatNumber, v, float64(labelWidth/width)
	if param.Unit == setting.Switch || param.Unit == setting.CodecClass || param.Unit == setting.ByteCount {
		label, apart = values.Key.Display, 1.5*apart
	}
	if len(v) > few {
		candidates = a.roundValues()
		if a.log && param.Unit != setting.Count { // memory comes in powers of two
			candidates = nil
			for power := math.Ceil(math.Log2(low)); power <= math.Log2(high); power++ {
				candidates = append(candidates, math.Exp2(power))
			}
		}
		candidates = append(slices.DeleteFunc(candidates, func(v float64) bool { return v < low || v > high }), high, low)
	}
	return a.withTicks(apart, label, candidates...)
}

// cells returns the cell under each of n even steps along a setting's axis.
func (a axis) cells(n int) []int {
	cells := make([]int, n)
	for step := range cells {
		cells[step] = sort.SearchFloat64s(a.edges, (float64(step)+0.5)/float64(n)) - 1
	}
	return cells
}

// A panel is a pair of axes around a fixed rectangle of data.
type panel struct {
	area vg.Rectangle
	x, y axis
}

func (p *panel) point(x, y float64) vg.Point { return p.at(p.x.position(x), p.y.position(y)) }

func (p *panel) at(x, y float64) vg.Point {
	size := p.area.Size()
	return p.area.Min.Add(at(size.X*vg.Length(x), size.Y*vg.Length(y)))
}

// drawAxes paints the axes and the grid, which the data then covers. Labels take room from a plot's
// canvas, so the canvas is grown until its data area is the panel's.
func (p *panel) drawAxes(s *sheet) {
	plt, grid := plot.New(), plotter.NewGrid()
	plt.BackgroundColor = nil
	grid.Vertical.Color, grid.Horizontal.Color = nil, rule
	plt.Add(grid)
	p.x.apply(s, &plt.X)
	p.y.apply(s, &plt.Y)
	plt.X.Tick.Label.XAlign, plt.X.Tick.Label.YAlign = text.XCenter, text.YTop
	plt.Y.Tick.Label.XAlign = text.XRight

	canvas := draw.Canvas{Canvas: s.Canvas.Canvas, Rectangle: p.area}
	for range 4 {
		data := plt.DataCanvas(canvas)
		canvas.Min = canvas.Min.Add(p.area.Min.Sub(data.Min))
		canvas.Max = canvas.Max.Add(p.area.Max.Sub(data.Max))
	}
	plt.Draw(canvas)
}

func (a axis) apply(s *sheet, to *plot.Axis) {
	to.Min, to.Max, to.Scale = a.min, a.max, a.normalizer()
	to.Padding, to.Width = 0, 0
	to.Color = white
	to.Tick.Marker = plot.ConstantTicks(a.ticks)
	to.Tick.Length, to.Tick.Color = 4, grey
	to.Tick.Label = s.textStyle(style{size: 9, color: grey})
	to.Label.Text, to.Label.Padding = a.title, 6
	to.Label.TextStyle = s.textStyle(style{size: 10, color: ink, align: text.XCenter})
	to.Label.TextStyle.YAlign = text.YBottom
}
