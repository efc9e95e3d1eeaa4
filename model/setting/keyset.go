package setting

import (
	"iter"
	"math/bits"
)

// A KeySet is a set of keys. The zero value is empty.
type KeySet uint64

// AllKeys holds every key.
const AllKeys KeySet = 1<<numKeys - 1

// Keys returns the set of the given keys.
func Keys(keys ...Key) KeySet {
	var set KeySet
	for _, k := range keys {
		set.Add(k)
	}
	return set
}

// Add puts k in the set.
func (set *KeySet) Add(k Key) { *set |= 1 << k }

// Has reports whether k is in the set.
func (set KeySet) Has(k Key) bool { return set&(1<<k) != 0 }

// Len returns the number of keys in the set.
func (set KeySet) Len() int { return bits.OnesCount64(uint64(set)) }

// First returns the first key of a set that is not empty.
func (set KeySet) First() Key { return Key(bits.TrailingZeros64(uint64(set))) }

// All yields the keys in the order of the table.
func (set KeySet) All() iter.Seq[Key] {
	return func(yield func(Key) bool) {
		for rest := set; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}
