package capture

import (
	"bytes"
	"strings"
)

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
