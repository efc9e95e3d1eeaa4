package workload

import (
	"fmt"
	"math/rand/v2"
	"strconv"
)

// A lineFormat appends one line of input, without its line break.
type lineFormat func(line []byte, s *source) []byte

// Hadoop adds a length byte to each, which makes a record of 100 bytes.
const keyBytes, valueBytes = 10, 88

func randomPairs(line []byte, s *source) []byte {
	return s.letters(append(s.letters(line, keyBytes), '\t'), valueBytes)
}

// hotPairs gives two records in five the same key, and so the same reducer.
func hotPairs(line []byte, s *source) []byte {
	if s.IntN(5) < 2 {
		return s.letters(append(line, "mostwanted\t"...), valueBytes)
	}
	return randomPairs(line, s)
}

// wideRows are four keys to join on, then a row.
func wideRows(line []byte, s *source) []byte {
	const keys = 1_000_000
	line = fmt.Appendf(line, "c%06d o%06d p%06d s%06d\t", s.IntN(keys), s.IntN(keys), s.IntN(keys), s.IntN(keys))
	return s.prose(line, 1000+s.IntN(3000))
}

func adjacencyLists(line []byte, s *source) []byte {
	const nodes, neighbours = 10_000_000, 20
	line = strconv.AppendInt(line, s.Int64N(nodes), 10)
	for range neighbours {
		line = strconv.AppendInt(append(line, ' '), s.Int64N(nodes), 10)
	}
	return line
}

func sentences(line []byte, s *source) []byte {
	line = s.word(line)
	for range 11 {
		line = s.word(append(line, ' '))
	}
	return line
}

func payments(line []byte, s *source) []byte {
	const accounts = 200_000
	return fmt.Appendf(line, "acct-%06d\t%d", s.IntN(accounts), s.IntN(1000))
}

// requestLog's keys agree in their first 38 bytes, which makes comparing them dear.
func requestLog(line []byte, s *source) []byte {
	line = fmt.Appendf(line, "production/storefront/web/visitor/id-%08d\t%d GET /catalogue/",
		s.zipf.Uint64(), 1_700_000_000+s.IntN(86_400))
	line = s.letters(append(s.word(line), "?trace="...), 16)
	line = fmt.Appendf(line, " 200 %d Mozilla/5.0 (X11; Linux x86_64) query=", s.IntN(100_000))
	return s.prose(line, 80+s.IntN(40))
}

// A source is the seeded randomness of one file.
type source struct {
	*rand.Rand
	zipf *rand.Zipf
}

func newSource(file int) *source {
	const vocabulary = 2_000_000
	r := rand.New(rand.NewPCG(1, uint64(file)))
	return &source{r, rand.NewZipf(r, 1.1, 2, vocabulary-1)}
}

func (s *source) letters(line []byte, n int) []byte {
	for range n {
		line = append(line, 'a'+byte(s.UintN(26)))
	}
	return line
}

// word spells a Zipf rank in syllables, so that common words are short.
func (s *source) word(line []byte) []byte {
	const consonants, vowels = "bdfgklmnprstvz", "aeiou"
	for rank := int(s.zipf.Uint64()) + len(consonants)*len(vowels); rank > 0; rank /= len(consonants) * len(vowels) {
		line = append(line, consonants[rank%len(consonants)], vowels[rank/len(consonants)%len(vowels)])
	}
	return line
}

// prose appends exactly n bytes of words.
func (s *source) prose(line []byte, n int) []byte {
	end := len(line) + n
	for len(line) < end {
		line = append(s.word(line), ' ')
	}
	return line[:end]
}
