package main

import (
	"encoding/base64"
	"encoding/json"
	"strconv"
	"strings"
)

// text is a string of a vector, which a recipe may stand for.
type text string

func (t *text) UnmarshalJSON(raw []byte) error {
	var value any
	if err := json.Unmarshal(raw, &value); err != nil || value == nil {
		return err
	}
	expanded, ok := expand(value)
	if !ok {
		// The error names the type that was found.
		return json.Unmarshal(raw, (*string)(t))
	}
	*t = text(expanded)
	return nil
}

// expand gives the bytes of a string or a recipe, and false for anything else.
func expand(value any) (string, bool) {
	if plain, ok := value.(string); ok {
		return plain, true
	}
	recipe, _ := value.(map[string]any)
	parts, ok := recipe["$text"].([]any)
	if !ok {
		parts, ok = recipe["$bytes"].([]any)
	}
	var made strings.Builder
	for _, part := range parts {
		made.WriteString(expandPart(part))
	}
	return made.String(), ok
}

// expandPart trusts the vectors' schema, and panics on what that forbids.
func expandPart(part any) string {
	switch part := part.(type) {
	case string:
		return part
	case []any:
		return strings.Repeat(part[0].(string), int(part[1].(float64)))
	}
	named := part.(map[string]any)
	if digits, ok := named["surrogate"].(string); ok {
		unit := must(strconv.ParseUint(digits, 16, 16))
		return string([]byte{0xe0 | byte(unit>>12), 0x80 | byte(unit>>6)&0x3f, 0x80 | byte(unit)&0x3f})
	}
	return string(must(base64.StdEncoding.DecodeString(named["base64"].(string))))
}

func plain(texts []text) []string {
	values := make([]string, len(texts))
	for i, t := range texts {
		values[i] = string(t)
	}
	return values
}
