package main

import (
	"math"
	"testing"
)

type paperAnswer struct{ Paper map[string]any }

func TestThePapersQuantitiesByName(t *testing.T) {
	// 64 MiB of input, compressed to a quarter, in records of 128 bytes that each emit 4 of 32 bytes.
	const typed = `
settings: {pSplitSize: 64m, pSortMB: 100, pSortFactor: 10, pNumReducers: 8, pIsIntermCompressed: true}
paper:
  sInputCompressRatio: 0.25
  sInputPairWidth: 128
  sMapPairsSel: 4
  sCombinePairsSel: 0.5
  sCombineSizeSel: 0.25
  sIntermCompressRatio: 0.5
  cHdfsReadCost: 20
  cInUncomprCPUCost: 100
  cMapCPUCost: 1000
  cLocalIOCost: 10
  cPartitionCPUCost: 100
  cSerdeCPUCost: 200
  cSortCPUCost: 0
  cCombineCPUCost: 400
  cMergeCPUCost: 50
  cIntermComprCPUCost: 8
  cIntermUncomprCPUCost: 4
`
	const ns, mib, spill = 1e-9, 1 << 20, 262144
	const file, interm = mib, 5 + 2*10 // a spill's 8 MiB × 0.25 × 0.5; and passes of 5, 10 and 10
	for input, want := range map[string]map[string]float64{
		"testdata/cases/choosing/thirty-spills.yaml": {
			"maxSerPairs": 796917, "maxAccPairs": spill, "numSpills": 30, "spillFilePairs": spill / 2,
			"numSpillsFirstPass": 3, "numSpillsIntermMerge": 23, "numSpillsFinalMerge": 10, "numMergePasses": 4,
			"numRecsSpilled": spill / 2 * (30 + 23 + 15), "intermDataPairs": 30 * spill / 4,
		},
		scenarioFile(t, typed): {
			"inputMapSize": 256 * mib, "outMapPairs": 8 * mib, "outPairWidth": 32, "numSpills": 32, "spillFileSize": file,
			"numSpillsIntermMerge": interm, "intermDataSize": 8 * file,
			"IOCost_Read": 64 * mib * 20 * ns, "CPUCost_Read": (64*mib*100 + 2*mib*1000) * ns,
			"IOCost_Spill": 32 * file * 10 * ns, "CPUCost_Spill": 32 * (spill*700 + 2*mib*8) * ns,
			"IOCost_Merge":  (2*interm + 32 + 8) * file * 10 * ns,
			"CPUCost_Merge": (interm*(file*4+spill/2*50+2*file*8) + 32*(file*4+spill/2*450) + 16*file*8) * ns,
		},
	} {
		for _, input := range []string{input, imported(t, input)} {
			got := decoded[paperAnswer](t, "predict --model report", input).Paper
			for name, v := range want {
				if have, ok := got[name].(float64); !ok || math.Abs(have/v-1) > 1e-4 {
					t.Errorf("%s: %s is %v, want %g", input, name, got[name], v)
				}
			}
			if got["useCombInMerge"] != true {
				t.Errorf("%s: useCombInMerge is %v", input, got["useCombInMerge"])
			}
		}
	}
}

func TestThePaperChargesForInputCompressionOnlyWhereItIsOn(t *testing.T) {
	const job = "settings: {pSplitSize: 1m}\npaper: {sInputPairWidth: 128, cMapCPUCost: 0, cInUncomprCPUCost: 1000"
	for more, want := range map[string]float64{
		"}": 0, ", sInputCompressRatio: 0.5}": 1.048576, ", sInputCompressRatio: 0.5, pIsInCompressed: false}": 0,
	} {
		got, _ := decoded[paperAnswer](t, "predict --model report", scenarioFile(t, job+more)).Paper["CPUCost_Read"].(float64)
		if math.Abs(got-want) > 1e-4 {
			t.Errorf("with %q, CPUCost_Read is %g, want %g", more, got, want)
		}
	}
}
