package model

import "math"

// A fileClass is a number of sorted files of one size.
type fileClass struct {
	Volume // of each
	count  int
	round  int // the merge round that wrote them; 0 for spills and fetched outputs
}

// A Pass is a merge of some files into one, done a number of times alike.
type Pass struct {
	Round  int
	Times  int
	Width  int
	Volume // read by each
}

// mergeWork sums the passes that write intermediate files.
type mergeWork struct {
	Volume           // read once and written once
	compares float64 // Σ records · log₂(width)
	passes   int
}

// A merger plans merges as Hadoop's Merger does, smallest files first. It moves
// whole classes of equal files at a time, so a million files take a few dozen
// steps. Maps and reducers both use it.
type merger struct {
	queue []fileClass // largest first, so that the smallest come off the end
	files int
	work  mergeWork
	plan  *[]Pass // receives each pass, if set
}

func (m *merger) reset() {
	m.queue, m.files, m.work = m.queue[:0], 0, mergeWork{}
}

func (m *merger) add(c fileClass) {
	if c.count == 0 {
		return
	}
	m.files += c.count
	at := len(m.queue)
	m.queue = append(m.queue, c)
	for ; at > 0 && m.queue[at-1].Bytes < c.Bytes; at-- {
		m.queue[at] = m.queue[at-1]
	}
	m.queue[at] = c
}

// take removes the n smallest files and returns them as one.
func (m *merger) take(n int) fileClass {
	joined := fileClass{count: 1}
	m.files -= n
	for n > 0 {
		smallest := &m.queue[len(m.queue)-1]
		taken := min(n, smallest.count)
		joined.Volume = joined.plus(smallest.times(float64(taken)))
		joined.round = max(joined.round, smallest.round+1)
		n -= taken
		smallest.count -= taken
		if smallest.count == 0 {
			m.queue = m.queue[:len(m.queue)-1]
		}
	}
	return joined
}

// put records the passes that wrote the files of c, and queues those files.
func (m *merger) put(c fileClass, width int) {
	all := c.times(float64(c.count))
	m.work.Volume = m.work.plus(all)
	m.work.compares += all.Records * log2(width)
	m.work.passes += c.count
	if m.plan != nil {
		*m.plan = append(*m.plan, Pass{c.round, c.count, width, c.Volume})
	}
	m.add(c)
}

// merge runs a number of passes of one width.
func (m *merger) merge(passes, width int) {
	for passes > 0 {
		smallest := m.queue[len(m.queue)-1]
		alike := min(passes, smallest.count/width)
		if alike < 2 {
			m.put(m.take(width), width)
			passes--
			continue
		}
		m.take(alike * width)
		m.put(fileClass{smallest.times(float64(width)), alike, smallest.round + 1}, width)
		passes -= alike
	}
}

// narrowTo merges until at most factor files are left for the final pass.
// The first pass also takes in extra, which is not among the files.
func (m *merger) narrowTo(factor int, extra Volume) {
	if m.files <= factor {
		return
	}
	width, later := firstPass(m.files, factor)
	first := m.take(width)
	first.Volume = first.plus(extra)
	m.put(first, width)
	m.merge(later, factor)
}

// firstPass returns the width of the first of the passes over N > F files, which
// is chosen so that all the others are full, and how many follow it before the
// final one:
//
//	width = (N − 2) mod (F − 1) + 2
//	later = ⌊(N − 2) ÷ (F − 1)⌋ − 1
func firstPass(files, factor int) (width, later int) {
	return (files-2)%(factor-1) + 2, (files-2)/(factor-1) - 1
}

// finalRound returns the round of the pass that would join all the queued files.
func (m *merger) finalRound() int {
	round := 0
	for i := range m.queue {
		round = max(round, m.queue[i].round)
	}
	return round + 1
}

// log2 is the depth of a heap of n files. A sweep asks for it millions of times.
func log2(n int) float64 {
	if n < len(smallLog2) {
		return smallLog2[n]
	}
	return math.Log(float64(n)) * math.Log2E
}

var smallLog2 = func() (table [1024]float64) {
	for n := 1; n < len(table); n++ {
		table[n] = math.Log2(float64(n))
	}
	return table
}()
