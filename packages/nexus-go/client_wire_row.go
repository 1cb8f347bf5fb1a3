package nexus

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

func wrongField(name string) error { return fmt.Errorf("has a missing or wrong %s", name) }

// wireRow copies out the fields that we know, checking their types. It keeps the first fault.
type wireRow struct {
	protocol.Fields
	members map[string]protocol.Value
}

func newWireRow(object protocol.Value) *wireRow {
	return &wireRow{members: maps.Collect(object.Members())}
}

func (r *wireRow) text(name string) string { return r.Text(name, r.members[name]) }
func (r *wireRow) flag(name string) bool   { return r.Flag(name, r.members[name]) }
func (r *wireRow) count(name string) int64 { return r.Count(name, r.members[name]) }

func (r *wireRow) require(name string) {
	if r.members[name].IsUnset() {
		r.Err = cmp.Or(r.Err, wrongField(name))
	}
}

func (r *wireRow) required(name string) string {
	r.require(name)
	return r.text(name)
}

func (r *wireRow) optionalFlag(name string) *bool {
	return optional(r, name, (*protocol.Fields).Flag)
}

func (r *wireRow) optionalCount(name string) *int64 {
	return optional(r, name, (*protocol.Fields).Count)
}

// optional gives nil for a field that is unset or wrong.
func optional[T any](r *wireRow, name string, read func(*protocol.Fields, string, protocol.Value) T) *T {
	var field protocol.Fields
	value := read(&field, name, r.members[name])
	if r.Err = cmp.Or(r.Err, field.Err); field.Err != nil || r.members[name].IsUnset() {
		return nil
	}
	return &value
}

func readRows[Row any](r *wireRow, name string, readRow func(protocol.Value) (Row, error)) (rows []Row, err error) {
	list := r.members[name]
	r.Expect(name, list, list.IsArray())
	for _, element := range list.Members() {
		row, err := readRow(element)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}
