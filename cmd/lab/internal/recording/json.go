package recording

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"spillway/model/setting"
)

// A line is a case as cases.jsonl spells it.
type line struct {
	Settings settings `json:"settings"`
	Case
}

// settings is a JSON object under Hadoop's keys.
type settings setting.Overrides

// MarshalJSON writes the keys in the order of the table of settings.
func (s settings) MarshalJSON() ([]byte, error) {
	var members [][]byte
	for k := range s.Keys.All() {
		value := s.Values.Text(k)
		switch k.Param().Unit {
		case setting.Switch, setting.CodecClass, setting.HeapSize:
			value = strconv.Quote(value)
		}
		members = append(members, []byte(strconv.Quote(k.Param().Name)+":"+value))
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}

// UnmarshalJSON takes each value with or without quotes.
func (s *settings) UnmarshalJSON(data []byte) error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		value := bytes.Trim(members[name], `"`)
		if err := (*setting.Overrides)(s).Parse(name + "=" + string(value)); err != nil {
			return err
		}
	}
	return nil
}
