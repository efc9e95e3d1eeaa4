package recording

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"spillway/model/setting"
)

// CasesFile is the file that makes a folder a recording.
const CasesFile = "cases.jsonl"

// Read returns the cases of the recording in dir.
func Read(dir string) ([]Case, error) {
	path := filepath.Join(dir, CasesFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var cases []Case
	for i, text := range bytes.Split(data, []byte("\n")) {
		if len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		var l line
		if err := json.Unmarshal(text, &l); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		l.Case.Settings = setting.Overrides(l.Settings)
		cases = append(cases, l.Case)
	}
	return cases, nil
}

// Write replaces the cases of the recording in dir, which it creates if need
// be. A reader sees either the old cases or the new ones.
func Write(dir string, cases []Case) error {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for _, c := range cases {
		if err := encoder.Encode(line{settings(c.Settings), c}); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return replaceFile(filepath.Join(dir, CasesFile), lines.Bytes())
}

func replaceFile(path string, data []byte) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".draft-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Chmod(0o644), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
