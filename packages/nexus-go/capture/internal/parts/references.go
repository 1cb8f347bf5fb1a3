package parts

import (
	"slices"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// minReferredBytes is about what a reference and its source take themselves.
const minReferredBytes = 256

// referrer replaces the parts of one body that earlier ones hold.
type referrer struct {
	candidates []*remembered
	used       []*remembered
	refs       []any
}

func (r *referrer) refer(name string, source *remembered, run *jsontree.Object) {
	if !slices.Contains(r.used, source) {
		r.used = append(r.used, source)
	}
	r.refs = append(r.refs, jsontree.Of("field", name, "source", jsontree.Int(slices.Index(r.used, source))).Merge(run))
}

func (r *referrer) withoutKnown(f field) field {
	if f.isList() {
		f.items = r.unknownItems(f.Name, f.items)
		return f
	}
	for _, candidate := range r.candidates {
		if len(f.Text) >= minReferredBytes && candidate.fields[f.Name].Text == f.Text {
			r.refer(f.Name, candidate, nil)
			f.Text = "null"
		}
	}
	return f
}

func (r *referrer) unknownItems(name string, items []string) (kept []string) {
	for at := 0; at < len(items); {
		source, from, count := r.longestRun(name, items[at:])
		size := 0
		for _, item := range items[at : at+count] {
			size += len(item)
		}
		if size < minReferredBytes {
			kept, at = append(kept, items[at]), at+1
			continue
		}
		r.refer(name, source, jsontree.Of("from", jsontree.Int(from), "count", jsontree.Int(count), "at", jsontree.Int(at)))
		at += count
	}
	return kept
}

// longestRun finds the most items from the start of the list that a candidate has in a row.
func (r *referrer) longestRun(name string, items []string) (source *remembered, from, count int) {
	for _, candidate := range r.candidates {
		earlier := candidate.fields[name].items
		for start := 0; start+count < len(earlier) && count < len(items); start++ {
			length := 0
			for length < len(items) && start+length < len(earlier) && items[length] == earlier[start+length] {
				length++
			}
			if length > count {
				source, from, count = candidate, start, length
			}
		}
	}
	return source, from, count
}

// encode writes the body of a request or reply event.
func (r *referrer) encode(api string, fields []field) string {
	kept := make([]field, len(fields))
	for at, f := range fields {
		kept[at] = r.withoutKnown(f)
	}
	text := `{"api":` + jsontree.Encode(api) + `,"body":` + joinFields(kept)
	if len(r.refs) == 0 {
		return text + "}"
	}
	sources := make([]any, len(r.used))
	for at, source := range r.used {
		sources[at] = source.source
	}
	return text + `,"sources":` + jsontree.Encode(sources) + `,"refs":` + jsontree.Encode(r.refs) + "}"
}
