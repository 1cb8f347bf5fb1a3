// Package streams reads a streamed reply, and builds the one that the same call gives when it is
// not streamed.
package streams

import (
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// Assembler gathers the frames of one reply.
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

// appendText extends a field that a stream sends piece by piece, without copying it each time.
func appendText(target *jsontree.Object, key, piece string) {
	growing, isGrowing := target.Get(key).(*strings.Builder)
	if !isGrowing {
		growing = &strings.Builder{}
		growing.WriteString(target.Text(key))
		target.Set(key, growing)
	}
	growing.WriteString(piece)
}

// givenFields gives the fields that say something. A later null must not erase an earlier value.
func givenFields(value any) *jsontree.Object {
	return jsontree.AsObject(value).Where(func(_ string, value any) bool { return value != nil })
}

// objectsIn gives the objects in a list. A frame of any other shape adds nothing.
func objectsIn(list []any) (objects []*jsontree.Object) {
	for _, item := range list {
		if object := jsontree.AsObject(item); object != nil {
			objects = append(objects, object)
		}
	}
	return objects
}

// numbered holds entries by the index that a peer gave them, which may be huge, in order of arrival.
type numbered[Entry any] struct {
	entries []Entry
	places  map[string]int
}

func (n *numbered[Entry]) at(index any, first func() Entry) *Entry {
	if n.places == nil {
		n.places = map[string]int{}
	}
	key := jsontree.Encode(index)
	if _, found := n.places[key]; !found {
		n.places[key], n.entries = len(n.entries), append(n.entries, first())
	}
	return &n.entries[n.places[key]]
}

func (n *numbered[Entry]) list(finish func(Entry) any) []any {
	list := make([]any, len(n.entries))
	for at, entry := range n.entries {
		list[at] = finish(entry)
	}
	return list
}

func newObject() *jsontree.Object { return jsontree.Of() }
