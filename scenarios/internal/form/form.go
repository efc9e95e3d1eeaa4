// Package form reads and writes a YAML document from one description of it, so
// that the two directions cannot drift apart.
//
// A description is a tree of [Value]s that point at the variables they fill. What is
// left out in writing is decided when the tree is made, so make one for each use.
// Reading reports every fault at once, each with its line.
package form

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"spillway/internal/runs"
	"spillway/internal/words"
)

// A Value is a part of the document.
type Value struct {
	Read func(r *Reader, n *yaml.Node)
	// Write returns nil when there is nothing to write.
	Write func() *yaml.Node
	// Has reports whether the value is a mapping that takes a key. It may be nil.
	Has func(key string) bool
}

// A Field is a named value in a [Section].
type Field struct {
	Name    string
	Value   Value
	Comment string // above it, in a file that is written
	Hint    string // for someone who put one of its keys elsewhere
}

// A Reader collects the faults of one document.
type Reader struct {
	file string
	key  string // the field being read
	errs []error
	top  []Field // the document's own fields
}

// Failf records a fault at a node.
func (r *Reader) Failf(n *yaml.Node, format string, args ...any) {
	const mostFaults = 50
	if len(r.errs) < mostFaults {
		r.errs = append(r.errs, &runs.Error{File: r.file, Line: n.Line, Problem: fmt.Sprintf(format, args...)})
	}
}

var codeFence = regexp.MustCompile("(?m)^```\\w*")

// Read fills v from a document.
func Read(file string, text []byte, v Value) error {
	var doc yaml.Node
	// Text copied from a page or a chat comes with its fences and hard spaces.
	plain := strings.NewReplacer("\u00a0", " ", "\r\n", "\n", "\r", "\n").Replace(string(text))
	text = codeFence.ReplaceAll([]byte(plain), nil)
	if err := yaml.Load(text, &doc); err != nil {
		fault := runs.Fault(file, err.Error(),
			"indent with spaces, and quote text that holds a colon")
		if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
			fault.Line, fault.Problem = syntax.Mark.Line, "this is not valid YAML: "+syntax.Message
		}
		return fault
	}
	r := Reader{file: file, key: "the file"}
	if doc.Kind == yaml.DocumentNode {
		doc = *doc.Content[0]
	}
	r.read(v, &doc)
	return errors.Join(r.errs...)
}

// read skips an empty value. Aliases cannot multiply the work, because the
// description has a fixed depth and its lists are bounded.
func (r *Reader) read(v Value, n *yaml.Node) {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if n.ShortTag() != "!!null" {
		v.Read(r, n)
	}
}

// Write returns the document that v describes.
func Write(v Value, comment string) ([]byte, error) {
	var out bytes.Buffer
	dumper, err := yaml.NewDumper(&out, yaml.WithIndent(2), yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
	if err != nil {
		return nil, err
	}
	root := v.Write()
	root.HeadComment = comment
	err = errors.Join(dumper.Dump(root), dumper.Close())
	return out.Bytes(), err
}

// Entries calls visit for each key and value of a mapping. The hint ends the error about any other node.
func (r *Reader) Entries(n *yaml.Node, hint string, visit func(key *yaml.Node) (Value, bool)) {
	if n.Kind != yaml.MappingNode {
		r.Failf(n, "%s must hold lines like \"key: value\"%s", r.key, hint)
		return
	}
	for pair := range slices.Chunk(n.Content, 2) {
		if v, ok := visit(pair[0]); ok {
			r.key = pair[0].Value
			r.read(v, pair[1])
		}
	}
}

func (r *Reader) refuseKey(key *yaml.Node, allowed []string) {
	const longestKey = 200
	if home := r.home(normal(key.Value[:min(len(key.Value), longestKey)])); home != "" {
		r.Failf(key, "%q does not belong here; %s", key.Value, home)
	} else if near, ok := words.Closest(key.Value, allowed); ok {
		r.Failf(key, "unknown key %q; did you mean %s?", key.Value, near)
	} else {
		r.Failf(key, "unknown key %q; use one of %s", key.Value, strings.Join(allowed, ", "))
	}
}

// home returns a remedy for a key that stands in the wrong place, or "". It allows for
// a word before the key, as in map_output.
func (r *Reader) home(key string) string {
	for name, more := key, true; more; _, name, more = strings.Cut(name, "_") {
		for _, f := range r.top {
			switch {
			case f.Name == key:
				return "it belongs at the top of the file, without indentation"
			case f.Value.Has != nil && f.Value.Has(name):
				return fmt.Sprintf(`write it under %s, as in "%[1]s: {%s: ...}"%s`, f.Name, name, f.Hint)
			}
		}
	}
	return ""
}

func normal(key string) string { return strings.ReplaceAll(strings.ToLower(key), "-", "_") }

// Section is a mapping with the given keys. Case, and - for _, do not matter.
func Section(fields ...Field) Value {
	var names []string
	for _, f := range fields {
		names = append(names, f.Name)
	}
	read := func(r *Reader, n *yaml.Node) {
		if r.top == nil {
			r.top = fields
		}
		seenOn := make([]int, len(fields))
		r.Entries(n, "; its keys are "+strings.Join(names, ", "), func(key *yaml.Node) (Value, bool) {
			i := slices.IndexFunc(names, func(name string) bool { return normal(name) == normal(key.Value) })
			switch {
			case i < 0:
				r.refuseKey(key, names)
			case seenOn[i] > 0:
				r.Failf(key, "%s is also on line %d; keep one", key.Value, seenOn[i])
			default:
				seenOn[i] = key.Line
				return fields[i].Value, true
			}
			return Value{}, false
		})
	}
	write := func() *yaml.Node {
		var pairs []*yaml.Node
		for _, f := range fields {
			if value := f.Value.Write(); value != nil {
				pairs = append(pairs, &yaml.Node{Kind: yaml.ScalarNode, Value: f.Name, HeadComment: f.Comment}, value)
			}
		}
		if pairs == nil {
			return nil
		}
		return &yaml.Node{Kind: yaml.MappingNode, Content: pairs}
	}
	return Value{read, write, func(key string) bool { return slices.Contains(names, key) }}
}

// List is a sequence of at most limit items. One item may stand without the dash.
func List[T any](items *[]T, limit int, item func(*T) Value) Value {
	read := func(r *Reader, n *yaml.Node) {
		nodes := n.Content
		if n.Kind != yaml.SequenceNode {
			nodes = []*yaml.Node{n}
		}
		if len(nodes) > limit {
			r.Failf(n, "%s has %d entries; join or drop some, to at most %d", r.key, len(nodes), limit)
			return
		}
		for _, node := range nodes {
			if node.ShortTag() != "!!null" {
				*items = append(*items, *new(T))
				r.read(item(&(*items)[len(*items)-1]), node)
			}
		}
	}
	write := func() *yaml.Node {
		n := &yaml.Node{Kind: yaml.SequenceNode}
		for i := range *items {
			node := cmp.Or(item(&(*items)[i]).Write(), &yaml.Node{Kind: yaml.MappingNode})
			if node.Kind == yaml.MappingNode {
				node.Style = yaml.FlowStyle // a line an item reads as a table
			}
			n.Content = append(n.Content, node)
		}
		return n
	}
	return Value{read, write, item(new(T)).Has}.WrittenIf(len(*items) > 0)
}

// Then runs check after v has been read without a fault.
func (v Value) Then(check func() error) Value {
	return Value{Write: v.Write, Has: v.Has, Read: func(r *Reader, n *yaml.Node) {
		before := len(r.errs)
		v.Read(r, n)
		if len(r.errs) == before {
			if err := check(); err != nil {
				r.Failf(n, "%v", err)
			}
		}
	}}
}

// Sets sets a flag once v has been read, for a value whose zero cannot stand for "left out".
func (v Value) Sets(given *bool) Value { return v.Then(func() error { *given = true; return nil }) }

// WrittenIf is v, written only on a condition.
func (v Value) WrittenIf(written bool) Value {
	if !written {
		v.Write = func() *yaml.Node { return nil }
	}
	return v
}

// InLine is v, written on one line.
func (v Value) InLine() Value {
	return Value{Read: v.Read, Has: v.Has, Write: func() *yaml.Node {
		n := v.Write()
		if n != nil {
			n.Style = yaml.FlowStyle
		}
		return n
	}}
}

// ReadOnly is v for a shorthand that is never written.
func (v Value) ReadOnly() Value { return v.WrittenIf(false) }

// Either reads a scalar as short and anything else as long, which is what it writes.
func Either(short, long Value) Value {
	return Value{Write: long.Write, Has: long.Has, Read: func(r *Reader, n *yaml.Node) {
		if n.Kind == yaml.ScalarNode {
			short.Read(r, n)
		} else {
			long.Read(r, n)
		}
	}}
}
