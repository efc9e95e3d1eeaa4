// Package match sorts texts, such as messages and the names of classes, by tables of regular expressions.
package match

import (
	"regexp"
	"slices"
)

// A Table is a list of rules. The first that fits wins.
type Table[T any] []Rule[T]

// A Rule gives a kind to the texts that all its patterns match.
type Rule[T any] struct {
	kind     T
	patterns []*regexp.Regexp
}

// All makes a rule. It panics on an invalid pattern.
func All[T any](kind T, patterns ...string) Rule[T] {
	rule := Rule[T]{kind: kind}
	for _, p := range patterns {
		rule.patterns = append(rule.patterns, regexp.MustCompile(p))
	}
	return rule
}

// Find returns the kind of a text, or otherwise if no rule fits.
func (t Table[T]) Find(text string, otherwise T) T {
	for _, rule := range t {
		if !slices.ContainsFunc(rule.patterns, func(p *regexp.Regexp) bool { return !p.MatchString(text) }) {
			return rule.kind
		}
	}
	return otherwise
}
