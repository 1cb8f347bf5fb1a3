package modelapi

import (
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// Assembler gathers the frames of one reply, and builds the reply that the same call gives when it
// is not streamed.
type Assembler interface {
	// Add takes a frame, which it may keep and change, and reports whether it held output.
	Add(frame *jsontree.Object) bool
	// Reply gives what came so far. It is fit only for encoding.
	Reply() *jsontree.Object
	// IsComplete reports whether the provider has said why the reply ended.
	IsComplete() bool
	// IsLast reports whether an event is the protocol's last. The frame is nil unless the data is a
	// JSON object.
	IsLast(data string, frame *jsontree.Object) bool
}

// AppendText extends a field that a stream sends piece by piece, without copying it each time.
func AppendText(target *jsontree.Object, key, piece string) {
	growing, isGrowing := target.Get(key).(*strings.Builder)
	if !isGrowing {
		growing = &strings.Builder{}
		growing.WriteString(target.Text(key))
		target.Set(key, growing)
	}
	growing.WriteString(piece)
}

// GivenFields gives the fields that say something. A later null must not erase an earlier value.
func GivenFields(value any) *jsontree.Object {
	return jsontree.AsObject(value).Where(func(_ string, value any) bool { return value != nil })
}

// ObjectsIn gives the objects in a list. A frame of any other shape adds nothing.
func ObjectsIn(list []any) (objects []*jsontree.Object) {
	for _, item := range list {
		if object := jsontree.AsObject(item); object != nil {
			objects = append(objects, object)
		}
	}
	return objects
}

// Numbered holds entries by the index that a peer gave them, which may be huge, in order of arrival.
type Numbered[Entry any] struct {
	Entries []Entry
	places  map[string]int
}

// At gives the entry with that index, which first makes if there is none.
func (n *Numbered[Entry]) At(index any, first func() Entry) *Entry {
	if n.places == nil {
		n.places = map[string]int{}
	}
	key := jsontree.Encode(index)
	if _, found := n.places[key]; !found {
		n.places[key], n.Entries = len(n.Entries), append(n.Entries, first())
	}
	return &n.Entries[n.places[key]]
}

// Drop leaves the zero value in the place of the entry with that index, which is then free again.
func (n *Numbered[Entry]) Drop(index any) {
	var zero Entry
	*n.At(index, func() Entry { return zero }) = zero
	delete(n.places, jsontree.Encode(index))
}

// List gives what finish makes of each entry.
func (n *Numbered[Entry]) List(finish func(Entry) any) []any {
	list := make([]any, len(n.Entries))
	for at, entry := range n.Entries {
		list[at] = finish(entry)
	}
	return list
}

// NewObject is for [Numbered.At].
func NewObject() *jsontree.Object { return jsontree.Of() }
