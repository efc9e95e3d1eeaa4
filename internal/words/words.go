// Package words helps to phrase messages: it counts nouns and suggests spellings.
package words

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Plural counts a noun whose plural ends in s or es: "1 spill", "3 passes".
func Plural(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "s"):
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Closest returns the choice that a misspelt or shortened word most likely stands for.
func Closest(word string, choices []string) (closest string, ok bool) {
	const longestWord = 200 // the distance takes quadratic time
	if len(word) > longestWord {
		return "", false
	}
	word = strings.ToLower(word)
	least := min(len(word)/3+2, 7)
	for _, choice := range choices {
		distance := levenshtein.ComputeDistance(word, strings.ToLower(choice))
		if strings.HasSuffix(choice, "."+word) {
			distance = 1
		}
		if distance < least {
			closest, least, ok = choice, distance, true
		}
	}
	return closest, ok
}

// List joins items as a sentence does: "a, b and c".
func List(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Clipped cuts a name that is longer than so many characters.
func Clipped(name string, most int) string {
	if runes := []rune(name); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return name
}
