package parts

import (
	"slices"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

const (
	// maxRequests allows for side calls, such as a guardrail's, between the turns of a conversation.
	maxRequests = 8
	// fieldBytes covers the record of one field, and sourceBytes that of one body.
	fieldBytes, sourceBytes = 96, 512
)

type digest = conversations.Digest

// source is an earlier body, as the digests of its parts when it is rebuilt.
type source struct {
	event *jsontree.Object
	// fields are found by the digests of their names.
	fields map[digest]fieldDigests
	// since is the time of the oldest event that it rests on.
	since time.Time
	bytes int
}

type fieldDigests struct {
	// whole is zero for a list, and for a value that is too short to refer to.
	whole digest
	items []digest
}

func newSource(fields []field, now time.Time) *source {
	s := &source{fields: make(map[digest]fieldDigests, len(fields)), since: now, bytes: sourceBytes}
	for _, f := range fields {
		known := fieldDigests{items: make([]digest, len(f.items))}
		if len(f.Text) >= minReferredBytes {
			known.whole = conversations.DigestOf(f.Text)
		}
		for at, item := range f.items {
			known.items[at] = conversations.DigestOf(item)
		}
		s.fields[conversations.DigestOf(f.Name)] = known
		s.bytes += fieldBytes + len(f.items)*len(digest{})
	}
	return s
}

func (later *source) contains(earlier *source) bool {
	for name, f := range earlier.fields {
		other := later.fields[name]
		if len(f.items) > len(other.items) || !slices.Equal(f.items, other.items[:len(f.items)]) || f.whole != (digest{}) && f.whole != other.whole {
			return false
		}
	}
	return true
}

// Sources holds the bodies of one conversation that later ones may refer to.
type Sources struct {
	// requests has the newest first, and reply at most one.
	requests, reply []*source
}

// Encoded is a body without the parts that earlier events hold.
type Encoded struct {
	// Text is to be passed through [InPieces].
	Text string
	// source is nil for a body that is not to be remembered.
	source *source
}

// Bytes is what the sources weigh.
func (s *Sources) Bytes() (sum int) {
	for _, body := range slices.Concat(s.requests, s.reply) {
		sum += body.bytes
	}
	return sum
}

// Encode takes the text of a JSON object, and the event's time. If a needed field is named, a body
// that lacks it neither refers nor is remembered.
func (s *Sources) Encode(api, text, neededField string, now time.Time) Encoded {
	fields := splitFields(text)
	r := referrer{body: newSource(fields, now)}
	_, hasNeeded := r.body.fields[conversations.DigestOf(neededField)]
	if neededField != "" && !hasNeeded || len(r.body.fields) < len(fields) {
		return Encoded{Text: r.encode(api, fields)}
	}
	r.candidates = slices.DeleteFunc(slices.Concat(s.requests, s.reply), func(earlier *source) bool {
		return now.Sub(earlier.since) >= conversations.MaxBodyAge
	})
	return Encoded{r.encode(api, fields), r.body}
}

// Remember takes a body once the spool has accepted its event, and all of its pieces.
func (s *Sources) Remember(encoded Encoded, isRequest bool, operationID, spanID, storedText string) {
	body := encoded.source
	if body == nil {
		return
	}
	body.event = jsontree.Of("operation", operationID, "span", spanID, "digest", conversations.DigestOf(storedText).String())
	if isRequest {
		s.requests = slices.Insert(slices.DeleteFunc(s.requests, body.contains), 0, body)
	} else {
		s.reply = []*source{body}
	}
	for count := len(s.requests); count > maxRequests || count > 1 && s.Bytes() > conversations.MaxBytes/2; count-- {
		s.requests = slices.Delete(s.requests, count-1, count)
	}
}

// minReferredBytes is about what a reference and its source take themselves.
const minReferredBytes = 256

// referrer replaces the parts of one body that earlier ones hold.
type referrer struct {
	body             *source
	candidates, used []*source
	refs             []any
}

func (r *referrer) refer(name string, earlier *source, run *jsontree.Object) {
	if !slices.Contains(r.used, earlier) {
		r.used = append(r.used, earlier)
	}
	if earlier.since.Before(r.body.since) {
		r.body.since = earlier.since
	}
	r.refs = append(r.refs, jsontree.Of("field", name, "source", jsontree.Int(slices.Index(r.used, earlier))).Merge(run))
}

func (r *referrer) withoutKnown(f field) field {
	if len(r.candidates) == 0 {
		return f
	}
	name := conversations.DigestOf(f.Name)
	if f.isList() {
		f.items = r.unknownItems(f, name)
	}
	for _, candidate := range r.candidates {
		if len(f.Text) >= minReferredBytes && candidate.fields[name].whole == r.body.fields[name].whole {
			r.refer(f.Name, candidate, nil)
			f.Text = "null"
		}
	}
	return f
}

// unknownItems does work in line with the lists: it tries two places in each candidate, and then goes
// on after the longest run that it found.
func (r *referrer) unknownItems(f field, name digest) (kept []string) {
	items, lastPlaces := r.body.fields[name].items, make([]map[digest]int, len(r.candidates))
	for c, candidate := range r.candidates {
		lastPlaces[c] = map[digest]int{}
		for at, item := range candidate.fields[name].items {
			lastPlaces[c][item] = at
		}
	}
	for at := 0; at < len(items); {
		var best *source
		var from, count, size int
		for c, candidate := range r.candidates {
			earlier := candidate.fields[name].items
			for _, start := range []int{min(at, len(earlier)), lastPlaces[c][items[at]]} {
				if length := conversations.SharedStart(items[at:], earlier[start:]); length > count {
					best, from, count = candidate, start, length
				}
			}
		}
		run := f.items[at : at+max(1, count)]
		for _, item := range run {
			size += len(item)
		}
		if best != nil && size >= minReferredBytes {
			r.refer(f.Name, best, jsontree.Of("from", jsontree.Int(from), "count", jsontree.Int(count), "at", jsontree.Int(at)))
		} else {
			kept = append(kept, run...)
		}
		at += len(run)
	}
	return kept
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
		sources[at] = source.event
	}
	return text + `,"sources":` + jsontree.Encode(sources) + `,"refs":` + jsontree.Encode(r.refs) + "}"
}
