// Package source opens the bytes behind an input: it undoes gzip and UTF-16,
// bounds their number, and stops reading when a context ends.
package source

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"spillway/internal/runs"
	"spillway/internal/units"
)

const (
	headBytes = 64 * units.KiB

	// Histories shrink less than a hundredfold, and a run of one byte a thousandfold.
	maxExpansion   = 500
	uncheckedBytes = 16 * units.MiB
)

// ErrTooLarge is the cause of an error about an input past its limit.
var ErrTooLarge = errors.New("too large")

// A Stream is an input as plain bytes, without a byte order mark.
type Stream struct {
	Name string
	Head []byte // the first bytes, which tell the kind; valid until the first Read

	raw   *countingReader
	plain *bufio.Reader
	size  int64 // on disk, or 0
	read  int64
	limit int64
}

// Read opens a file for as long as use runs.
func Read(ctx context.Context, path string, use func(*Stream) error) error {
	file, err := os.Open(path)
	if err != nil {
		return Unreadable(path, err)
	}
	defer file.Close()
	s, err := New(ctx, path, file)
	if err != nil {
		return err
	}
	if info, err := file.Stat(); err == nil {
		s.size = info.Size()
	}
	return use(s)
}

// IsFile reports whether a path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// New wraps a reader.
func New(ctx context.Context, name string, r io.Reader) (*Stream, error) {
	s := &Stream{Name: name, raw: &countingReader{ctx: ctx, r: r}}
	stored := bufio.NewReaderSize(s.raw, headBytes)
	r = stored
	if magic, _ := stored.Peek(2); bytes.Equal(magic, []byte{0x1f, 0x8b}) { // a failed read fails again below
		unzipped, err := gzip.NewReader(stored)
		if err != nil {
			return nil, Unreadable(name, err)
		}
		r = unzipped
	}
	s.plain = bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), headBytes)
	head, err := s.plain.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, Unreadable(name, err)
	}
	s.Head = head
	return s, nil
}

// Limit makes Read fail past n bytes, at once for a file that is larger on disk.
func (s *Stream) Limit(n int64) *Stream {
	s.limit = n
	return s
}

func (s *Stream) Read(p []byte) (int, error) {
	n, err := s.plain.Read(p)
	s.read += int64(n)
	switch {
	case s.limit > 0 && max(s.size, s.read) > s.limit:
		return 0, s.tooLarge(fmt.Sprintf("it is larger than %s, the limit for its kind", units.FormatBytes(float64(s.limit))))
	case s.read > uncheckedBytes+maxExpansion*s.raw.read:
		return 0, s.tooLarge(fmt.Sprintf("it unpacks to more than %d times its size", maxExpansion))
	}
	return n, err
}

func (s *Stream) tooLarge(problem string) error {
	return runs.Fault(s.Name, problem, "check that it is the right file, or cut it down to one job").Wrap(ErrTooLarge)
}

// A countingReader counts the stored bytes, and ends with its context.
type countingReader struct {
	ctx  context.Context
	r    io.Reader
	read int64
}

func (m *countingReader) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.r.Read(p)
	m.read += int64(n)
	return n, err
}

// Unreadable returns the error of a file that could not be read.
func Unreadable(name string, err error) error {
	if fault, ok := errors.AsType[*runs.Error](err); ok {
		return fault
	}
	fault := runs.Fault(name, "it cannot be read: "+err.Error(), "copy it again").Wrap(err)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		fault.Problem, fault.Remedy = pathErr.Err.Error(), "check the path"
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		fault.Problem, fault.Remedy = "reading was stopped", ""
	}
	return fault
}
