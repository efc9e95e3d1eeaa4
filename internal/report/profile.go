package report

// A Profile holds the statistics and cost factors that a reader has stated, by the paper's names.
// Costs are in seconds.
type Profile map[string]float64

// A Symbol is a statistic or a cost factor that a profile may state.
type Symbol struct {
	Name   string
	IsCost bool
	in     func(*Inputs) *float64
	// needs is the feature without which the paper sets it to 1, or a cost to 0.
	needs feature
}

type feature uint8

const (
	always feature = iota
	combiner
	compression
)

// The statistics that a scenario draws on for today's Hadoop too.
const (
	CombinePairsSel     = "sCombinePairsSel"
	InputCompressRatio  = "sInputCompressRatio"
	IntermCompressRatio = "sIntermCompressRatio"
)

// Symbols lists what a profile may state.
var Symbols = []Symbol{
	{"sCombineSizeSel", false, func(in *Inputs) *float64 { return &in.SCombineSizeSel }, combiner},
	{CombinePairsSel, false, func(in *Inputs) *float64 { return &in.SCombinePairsSel }, combiner},
	{InputCompressRatio, false, func(in *Inputs) *float64 { return &in.SInputCompressRatio }, always},
	{IntermCompressRatio, false, func(in *Inputs) *float64 { return &in.SIntermCompressRatio }, compression},
	{"sOutCompressRatio", false, func(in *Inputs) *float64 { return &in.SOutCompressRatio }, always},
	{"cHdfsReadCost", true, func(in *Inputs) *float64 { return &in.CHdfsReadCost }, always},
	{"cHdfsWriteCost", true, func(in *Inputs) *float64 { return &in.CHdfsWriteCost }, always},
	{"cLocalIOCost", true, func(in *Inputs) *float64 { return &in.CLocalIOCost }, always},
	{"cMapCPUCost", true, func(in *Inputs) *float64 { return &in.CMapCPUCost }, always},
	{"cCombineCPUCost", true, func(in *Inputs) *float64 { return &in.CCombineCPUCost }, combiner},
	{"cPartitionCPUCost", true, func(in *Inputs) *float64 { return &in.CPartitionCPUCost }, always},
	{"cSerdeCPUCost", true, func(in *Inputs) *float64 { return &in.CSerdeCPUCost }, always},
	{"cSortCPUCost", true, func(in *Inputs) *float64 { return &in.CSortCPUCost }, always},
	{"cMergeCPUCost", true, func(in *Inputs) *float64 { return &in.CMergeCPUCost }, always},
	{"cInUncomprCPUCost", true, func(in *Inputs) *float64 { return &in.CInUncomprCPUCost }, always},
	{"cIntermUncomprCPUCost", true, func(in *Inputs) *float64 { return &in.CIntermUncomprCPUCost }, compression},
	{"cIntermComprCPUCost", true, func(in *Inputs) *float64 { return &in.CIntermComprCPUCost }, compression},
	{"cOutComprCPUCost", true, func(in *Inputs) *float64 { return &in.COutComprCPUCost }, always},
}

// Apply puts the stated values in place, but for those of features that are off.
func (p Profile) Apply(in *Inputs, compressed bool) {
	if len(p) == 0 {
		return
	}
	on := [...]bool{always: true, combiner: in.PUseCombine, compression: compressed}
	for _, symbol := range Symbols {
		if v, stated := p[symbol.Name]; stated && on[symbol.needs] {
			*symbol.in(in) = v
		}
	}
}
