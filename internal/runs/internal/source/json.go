package source

import (
	"bytes"
	"encoding/json"
	"errors"

	"spillway/internal/runs"
)

// DecodeJSON decodes the value at data[start:], whatever follows it. Its errors
// give the line and quote nothing, since a configuration holds passwords.
func DecodeJSON[T any](name string, data []byte, start int, into *T) error {
	err := json.NewDecoder(bytes.NewReader(data[start:])).Decode(into)
	if err == nil {
		return nil
	}
	problem, end := "the JSON is invalid: it is cut short", len(data)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		problem, end = "the JSON is invalid here", start+int(syntax.Offset)
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		problem, end = "the JSON holds a kind of value here that Hadoop never writes", start+int(mismatch.Offset)
	}
	line := 1 + bytes.Count(data[:min(end, len(data))], []byte("\n"))
	return runs.Fault(name, problem, "save the server's reply again, unedited").At(line)
}
