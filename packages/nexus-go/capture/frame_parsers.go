package capture

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// A frameParser cuts the bytes of a stream into the data of its frames.
type frameParser interface {
	feed(chunk []byte)
	close()
}

// eventParser reads server-sent events from chunks that may be cut at any byte. It follows the
// WHATWG standard, except that a last event needs no blank line after it.
type eventParser struct {
	// onData gets the data of each event.
	onData func(data string)

	line, data []byte
	hasBegun   bool
	// isAfterCR tells that a line feed next would belong to the line that has ended.
	isAfterCR bool
}

// feed reads the next chunk.
func (p *eventParser) feed(chunk []byte) {
	for len(chunk) > 0 {
		if p.isAfterCR {
			chunk, p.isAfterCR = bytes.TrimPrefix(chunk, []byte("\n")), false
		}
		end := bytes.IndexAny(chunk, "\r\n")
		if end < 0 {
			p.line = append(p.line, chunk...)
			return
		}
		p.line, p.isAfterCR, chunk = append(p.line, chunk[:end]...), chunk[end] == '\r', chunk[end+1:]
		p.endLine()
	}
}

// close reads what the end of the stream leaves.
func (p *eventParser) close() {
	p.endLine()
	p.endLine()
}

func (p *eventParser) endLine() {
	line := p.line
	if p.line = p.line[:0]; !p.hasBegun {
		line, p.hasBegun = bytes.TrimPrefix(line, []byte("\ufeff")), true
	}
	name, value, _ := bytes.Cut(line, []byte(":"))
	switch {
	case string(name) == "data":
		p.data = append(append(p.data, bytes.TrimPrefix(value, []byte(" "))...), '\n')
	case len(line) == 0 && len(p.data) > 0:
		data := string(p.data[:len(p.data)-1])
		p.data = p.data[:0]
		p.onData(strings.ToValidUTF8(data, "\ufffd"))
	}
}

// braces follows JSON byte by byte, to find where its outermost objects end.
type braces struct {
	depth               int
	inString, isEscaped bool
}

// closes takes the next byte, and reports whether that ends such an object.
func (b *braces) closes(c byte) bool {
	switch {
	case b.isEscaped:
		b.isEscaped = false
	case b.inString:
		b.inString, b.isEscaped = c != '"', c == '\\'
	case c == '{':
		b.depth++
	case b.depth > 0 && c == '"':
		b.inString = true
	case b.depth > 0 && c == '}':
		b.depth--
		return b.depth == 0
	}
	return false
}

// bareParser gives each outermost JSON object in a stream, whatever stands between them. So it reads
// a JSON list, lines of JSON, and an event stream in which an error has no "data:" before it.
type bareParser struct {
	braces
	onData func(string)
	frame  []byte
}

func (p *bareParser) feed(chunk []byte) {
	for _, c := range chunk {
		if p.closes(c) {
			p.onData(string(append(p.frame, c)))
			p.frame = p.frame[:0]
		} else if p.depth > 0 {
			p.frame = append(p.frame, c)
		}
	}
}

func (*bareParser) close() {}

const (
	binaryStream = "application/vnd.amazon.eventstream"
	// preludeBytes hold the size of the message, the size of its headers, and their checksum.
	preludeBytes  = 12
	checksumBytes = 4
	stringType    = 7
)

// valueBytes has, by a header's type, the size of its value. Bytes and strings, 6 and 7, state their own.
var valueBytes = map[byte]int{0: 0, 1: 0, 2: 1, 3: 2, 4: 4, 5: 8, 8: 8, 9: 16}

// binaryParser reads AWS's binary event stream from chunks that may be cut at any byte. The client
// checks its checksums, so they are passed over here.
type binaryParser struct {
	// onData gets what a server-sent event would hold in the place of each message.
	onData func(data string)
	held   []byte
}

func (p *binaryParser) feed(chunk []byte) {
	for p.held = append(p.held, chunk...); len(p.held) >= preludeBytes; {
		size, payloadAt := int64(binary.BigEndian.Uint32(p.held)), preludeBytes+int64(binary.BigEndian.Uint32(p.held[4:]))
		if payloadAt+checksumBytes > size {
			// After sizes that cannot be, nothing tells where the next message begins.
			p.held = p.held[:preludeBytes]
			return
		}
		if size > int64(len(p.held)) {
			return
		}
		data := dataOf(stringHeaders(p.held[preludeBytes:payloadAt]), string(p.held[payloadAt:size-checksumBytes]))
		p.held = p.held[size:]
		p.onData(strings.ToValidUTF8(data, "\ufffd"))
	}
}

func (p *binaryParser) close() {}

func stringHeaders(rest []byte) map[string]string {
	take := func(count int) (taken []byte) {
		count = min(count, len(rest))
		taken, rest = rest[:count], rest[count:]
		return taken
	}
	number := func(size int) (sum int) {
		for _, each := range take(size) {
			sum = sum<<8 | int(each)
		}
		return sum
	}
	headers := map[string]string{}
	for len(rest) > 0 {
		name, kind := take(number(1)), byte(number(1))
		size, isFixed := valueBytes[kind]
		if !isFixed {
			size = number(2)
		}
		if value := take(size); kind == stringType {
			headers[string(name)] = string(value)
		}
	}
	return headers
}

func dataOf(headers map[string]string, payload string) string {
	event := headers[":event-type"]
	switch {
	case headers[":message-type"] != "event":
		body, failure := jsontree.ParseObject(payload), jsontree.Of()
		if kind := cmp.Or(headers[":exception-type"], headers[":error-code"]); kind != "" {
			failure.Set("type", kind)
		}
		failure.Set("message", jsontree.First(body.Get("message"), body.Get("Message"), cmp.Or(headers[":error-message"], payload)))
		return jsontree.Encode(jsontree.Of("error", failure))
	case event == "chunk":
		// A chunk wraps a frame of the model's own.
		frame, err := base64.StdEncoding.DecodeString(jsontree.ParseObject(payload).Text("bytes"))
		if err != nil {
			return ""
		}
		return string(frame)
	}
	return "{" + jsontree.Encode(event) + ":" + payload + "}"
}
