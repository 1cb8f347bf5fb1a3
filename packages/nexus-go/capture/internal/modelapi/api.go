// Package modelapi is what a provider tells the tap about its APIs, and the helpers for telling it.
package modelapi

import (
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// Provider is all that one provider tells the tap. Gateways mix the providers' words, so every
// provider's FinishWords and ReadUsage apply to every reply.
type Provider struct {
	Paths []Path
	// FinishWords gives our word for each of the provider's.
	FinishWords map[string]string
	// ReadUsage adds the tokens that it knows the names of to what earlier providers found.
	ReadUsage func(usage *jsontree.Object, ai *aievent.Attribute)
	// Total names the member of a usage that has input and output together, and Passes the one that
	// lists the passes of the model, each with a usage of its own.
	Total, Passes string
	// ErrorHeader names an error, where its body does not.
	ErrorHeader string
}

// Path says what the requests to one path are. With only an Ending, they are no model calls.
type Path struct {
	// Ending is a regular expression for the end of the path. Its group, if it has one, is the model.
	Ending string
	// Method is POST unless given.
	Method string
	// Upgrade, if given, is the header that the request must have.
	Upgrade string
	API     *API
	// IsCall tells a model call by the shape of its body.
	IsCall func(request *jsontree.Object) bool
	// Otherwise is for a body that has another shape, and is a model call all the same.
	Otherwise *API
	// IsStream tells that the path always answers with a stream.
	IsStream bool
	// IsCommon tells that other services have this path too, so a body that is not JSON is no fault.
	IsCommon bool
	// IsRetrieval marks a request that brings the state of a [Job].
	IsRetrieval bool
	// IsUnreadable marks a model call that the tap cannot follow.
	IsUnreadable bool
}

// Always is the IsCall of a path that only model calls have.
func Always(*jsontree.Object) bool { return true }

// Sum gives a count with another that it leaves out, or nil if the usage lacks the first.
func Sum(usage *jsontree.Object, name, leftOut string) *int64 {
	count := usage.Count(name)
	if more := usage.Count(leftOut); count != nil && more != nil {
		*count += *more
	}
	return count
}

// API is one format of requests and replies.
type API struct {
	// Name is the api of its request and reply events.
	Name        string
	ReadRequest func(m *Mapper, request *jsontree.Object) Request
	// RoleOf and MapMessage take one of a request's messages.
	RoleOf     func(message *jsontree.Object) string
	MapMessage func(m *Mapper, message any) []Event
	MapReply   func(m *Mapper, reply any) []Event
	// Summarize gives what a reply, which may be nil, says of itself.
	Summarize    func(reply *jsontree.Object) (model, finishWord string, usage *jsontree.Object)
	NewAssembler func() Assembler
	// HasBareFrames tells that its frames are the JSON objects in a stream, whatever stands between them.
	HasBareFrames bool
	// IsPlain tells that no conversation is made of its calls, whose bodies need not be JSON.
	IsPlain bool
	// RepeatsWith, if given, is the member without which no later body repeats one.
	RepeatsWith string
	// Omit, if given, takes out of a reply what is not kept, and reports whether there was any.
	Omit func(reply *jsontree.Object) bool
	// FailingPart, if given, finds the part of a reply or a frame that reports a failure below its top.
	FailingPart func(body *jsontree.Object) *jsontree.Object
	// JobOf is nil unless a reply may be left for the caller to retrieve later.
	JobOf func(reply *jsontree.Object) Job
}

// Request is what the tap needs to know of a request.
type Request struct {
	Model         string
	AsksForStream bool
	// Instructions are what the provider keeps apart from the messages, such as a system prompt.
	Instructions []Event
	Messages     []any
	// Resumes tells that it is an earlier request, sent again for the rest of its reply.
	Resumes bool
}

// Job is the state of a reply that the provider may make in the background.
type Job struct {
	ID                                string
	IsPending, HasEnded, IsBackground bool
}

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
