package conf

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"spillway/internal/runs"
	"spillway/internal/runs/internal/source"
)

const (
	maxIncludeDepth = 8
	maxIncludes     = 64
)

// An xmlParser adds to a File the properties of a document and of its includes.
type xmlParser struct {
	*File
	includes int
}

// A document is one XML file being read.
type document struct {
	*xml.Decoder
	name, dir string
	depth     int // of includes
}

func (d document) line() int {
	line, _ := d.InputPos()
	return line
}

func (d document) fault(problem, remedy string) *runs.Error {
	return runs.Fault(d.name, problem, remedy).At(d.line())
}

// errRootEnded stops the reading, whatever follows the outermost element.
var errRootEnded = errors.New("the outermost element has ended")

func (p *xmlParser) parse(ctx context.Context, d document, r io.Reader) error {
	d.Decoder = xml.NewDecoder(r)
	d.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return r, nil // decoded already, by its byte order mark
		}
		return charset.NewReaderLabel(label, r)
	}
	notConf := runs.Unrelated(d.name, "this is not a Hadoop configuration",
		"give an XML file whose outermost element is <configuration>")
	_, err := d.content(func(root xml.StartElement) error {
		switch kind := kindOf(root); {
		case kind == "configuration" || kind == "conf":
			p.reply = p.reply || kind == "conf"
			return cmp.Or(p.children(ctx, d), errRootEnded)
		case kind == "property" && d.depth > 0:
			return cmp.Or(p.property(d, root), errRootEnded)
		}
		return notConf
	})
	switch _, worded := errors.AsType[*runs.Error](err); {
	case errors.Is(err, errRootEnded):
		return nil
	case worded:
		return err
	case errors.Is(err, io.EOF):
		return notConf
	}
	// The decoder's own message may quote a password that holds an "&".
	return d.fault("the XML is cut short or not well formed here", "close every tag, and write & as &amp; and < as &lt;")
}

func kindOf(e xml.StartElement) string { return strings.ToLower(e.Name.Local) }

// content consumes the open element, and returns its own text. visit must consume each child.
func (d document) content(visit func(xml.StartElement) error) (text string, err error) {
	var joined strings.Builder
	for err == nil {
		var token xml.Token
		token, err = d.Token()
		switch token := token.(type) {
		case xml.CharData:
			joined.Write(token)
		case xml.StartElement:
			err = visit(token)
		case xml.EndElement:
			return joined.String(), nil
		}
	}
	return "", err
}

func (p *xmlParser) children(ctx context.Context, d document) error {
	_, err := d.content(func(child xml.StartElement) error {
		switch kindOf(child) {
		case "property":
			return p.property(d, child)
		case "include":
			return p.include(ctx, d, child)
		case "configuration":
			return p.nested(ctx, d)
		}
		return d.Skip()
	})
	return err
}

// nested reads properties one level further in, which counts as an include does.
func (p *xmlParser) nested(ctx context.Context, d document) error {
	if d.depth++; d.depth > maxIncludeDepth {
		return d.fault(fmt.Sprintf("configurations are nested more than %d deep", maxIncludeDepth),
			"put the properties in one <configuration>")
	}
	return p.children(ctx, d)
}

// property reads only direct children, since Ambari nests other properties' names deeper.
func (p *xmlParser) property(d document, start xml.StartElement) error {
	prop := property{file: d.name, line: d.line()}
	set := func(field, text string) {
		switch field {
		case "name":
			prop.name = strings.TrimSpace(text)
		case "value":
			prop.value, prop.line = text, d.line()
		case "final":
			prop.final, p.showsFinal = text == "true", true
		case "source":
			prop.origin = cmp.Or(prop.origin, text)
		}
	}
	for _, attr := range start.Attr {
		set(attr.Name.Local, attr.Value)
	}
	_, err := d.content(func(child xml.StartElement) error {
		text, err := d.content(func(xml.StartElement) error { return d.Skip() })
		set(kindOf(child), text)
		return err
	})
	p.properties = append(p.properties, prop)
	return err
}

func (p *xmlParser) include(ctx context.Context, d document, start xml.StartElement) error {
	path, local := includedPath(d.dir, start)
	if p.includes++; p.includes > maxIncludes || d.depth >= maxIncludeDepth {
		return d.fault(fmt.Sprintf("includes go more than %d deep or number more than %d", maxIncludeDepth, maxIncludes),
			"check whether a file includes itself")
	}
	if !local {
		return d.fault("this include is not followed, as only a local file may include another",
			"put its properties in the file itself")
	}
	if !source.IsFile(path) {
		return p.fallback(ctx, d, d.fault(fmt.Sprintf("the included file %s is missing", path),
			"copy it there, or remove the include"))
	}
	err := source.Read(ctx, path, func(s *source.Stream) error {
		return p.parse(ctx, document{name: path, dir: filepath.Dir(path), depth: d.depth + 1}, s.Limit(MaxBytes))
	})
	if errors.Is(err, runs.ErrUnrelated) {
		return d.fault(fmt.Sprintf("the included file %s is not a configuration", path), "correct or remove the include")
	}
	return cmp.Or(err, d.Skip())
}

// fallback reads an include's <xi:fallback>, or returns missing if it has none.
func (p *xmlParser) fallback(ctx context.Context, d document, missing error) error {
	_, err := d.content(func(child xml.StartElement) error {
		if kindOf(child) != "fallback" {
			return d.Skip()
		}
		missing = nil
		return p.nested(ctx, d)
	})
	return cmp.Or(err, missing)
}

func includedPath(dir string, include xml.StartElement) (path string, local bool) {
	i := slices.IndexFunc(include.Attr, func(attr xml.Attr) bool { return attr.Name.Local == "href" })
	if i < 0 || dir == "" {
		return "", false
	}
	href, err := url.Parse(include.Attr[i].Value)
	if err != nil || href.Host != "" || (href.Scheme != "" && href.Scheme != "file") {
		return "", false
	}
	if path = filepath.FromSlash(href.Path); !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return path, true
}
