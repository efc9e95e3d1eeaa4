package model

import (
	"cmp"
	"math"

	"spillway/internal/units"
	"spillway/model/setting"
)

// A Volume is an amount of map output. Bytes include each record's length
// prefixes, and are counted before compression.
type Volume struct{ Records, Bytes float64 }

func (v Volume) plus(w Volume) Volume   { return Volume{v.Records + w.Records, v.Bytes + w.Bytes} }
func (v Volume) times(n float64) Volume { return Volume{v.Records * n, v.Bytes * n} }

// segmentBytes is what ends each reducer's segment of a file: two end markers
// and a checksum.
const segmentBytes = 6

// indexBytes is the size of the index that goes with a spill or output file.
func indexBytes(reducers int) float64 { return 24*float64(reducers) + 8 }

// Framing returns the bytes that a file adds to a record of the given width:
// the lengths of its key and value, as variable-length integers. Unless they
// were measured, the key is taken to be short.
func (j *Job) Framing(recordBytes float64) float64 {
	switch {
	case j.FramingBytes > 0:
		return j.FramingBytes
	case recordBytes < 1<<7:
		return 2
	default:
		return 2 + math.Ceil(math.Log2(recordBytes)/8)
	}
}

// compression is how map output is stored.
type compression struct {
	on    bool
	codec setting.Codec
}

func compressionOf(s *setting.Settings) compression { return compression{s.Compress, s.Codec} }

// codecEffort is CPU time as a multiple of Snappy's. Only Snappy's own cost is
// measured; the multiples are the codecs' usual order of speed.
var codecEffort = [...]struct{ compress, decompress float64 }{
	setting.Deflate: {10, 3}, setting.Gzip: {10, 3}, setting.BZip2: {40, 25},
	setting.Snappy: {1, 1}, setting.LZ4: {1, 1}, setting.LZO: {1, 1},
	setting.Zstandard: {2, 1.5}, setting.OtherCodec: {2, 1.5},
}

// prices are what reading and writing files of map output costs under one codec.
// Spills, merges and reducers all pay them.
type prices struct {
	costs      *Costs
	stored     float64 // bytes on disk for each plain byte
	diskByte   float64 // seconds for each byte on disk
	netByte    float64
	seek       float64
	compress   float64 // seconds for each plain byte
	decompress float64
	open       Cost // for a map's file, with its segment for each reducer
}

func (j *Job) prices(c compression, segments int) prices {
	t := prices{
		costs:    &j.Costs,
		stored:   1,
		diskByte: 1 / j.Hardware.DiskBytesPerSecond,
		netByte:  j.Cluster.remoteShare() / j.Hardware.NetworkBytesPerSecond,
		seek:     j.Hardware.SeekSeconds,
		open:     Cost{j.Hardware.SeekSeconds, j.Costs[PerFile] + float64(segments)*j.Costs[PerSegment]},
	}
	if c.on {
		t.stored = cmp.Or(j.CompressRatio, AssumedCompressRatio)
		t.compress = j.Costs[CompressPerByte] * codecEffort[c.codec].compress
		t.decompress = j.Costs[DecompressPerByte] * codecEffort[c.codec].decompress
	}
	return t
}

// write is the cost of serializing, compressing and writing v.
func (t *prices) write(v Volume) Cost {
	return Cost{
		IO:  v.Bytes * t.stored * t.diskByte,
		CPU: v.Records*t.costs[WritePerRecord] + v.Bytes*(t.costs[WritePerByte]+t.compress),
	}
}

// read is the cost of reading v back from width files at once. The files share
// the node's read-ahead, so a wider merge seeks after fewer bytes:
//
//	seeks = stored bytes ÷ min(4 MiB, 64 MiB ÷ width)
func (t *prices) read(v Volume, width int) Cost {
	const (
		readAhead       = 4 * units.MiB // mapreduce.ifile.readahead.bytes
		sharedReadAhead = 64 * units.MiB
	)
	seeksPerByte := float64(max(width, sharedReadAhead/readAhead)) / sharedReadAhead
	return Cost{
		IO:  v.Bytes * t.stored * (t.diskByte + seeksPerByte*t.seek),
		CPU: v.Bytes * (t.costs[MergePerByte] + t.decompress),
	}
}

// order is the cost of drawing records from a merge's heap.
func (t *prices) order(records, compares float64) Cost {
	return Cost{CPU: records*t.costs[MergePerRecord] + compares*t.costs[MergePerCompare]}
}

// rewrite is the cost of the passes that merge files into other files.
func (t *prices) rewrite(w mergeWork, width int) Cost {
	return t.read(w.Volume, width).plus(t.order(w.Records, w.compares)).plus(t.write(w.Volume))
}

// fetch is the cost of bringing v to a reducer.
func (t *prices) fetch(v Volume) Cost {
	return Cost{IO: v.Bytes * t.stored * t.netByte, CPU: v.Bytes * t.costs[ShufflePerByte]}
}

// ship is the least that map output costs after the map: it is fetched, merged
// to disk once, and merged again on its way into reduce.
func (t *prices) ship(v Volume, maps int) Cost {
	merges := t.order(2*v.Records, v.Records*log2(maps))
	return t.inReducer(t.fetch(v).plus(merges).plus(t.write(v)).plus(t.read(v, 1)))
}

func (t *prices) inReducer(c Cost) Cost { return Cost{c.IO, c.CPU * t.costs[ReducePace]} }
