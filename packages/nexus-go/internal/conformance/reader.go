package conformance

import (
	"errors"
	"io"
	"strings"
	"testing/iotest"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/transport"
)

type endless struct{ chunk, rest string }

func (e *endless) Read(into []byte) (int, error) {
	if e.rest == "" {
		e.rest = e.chunk
	}
	n := copy(into, e.rest)
	e.rest = e.rest[n:]
	return n, nil
}

func runReader(in struct {
	Chunks []text
	End    string
}) (any, error) {
	var parts []io.Reader
	for _, chunk := range in.Chunks {
		parts = append(parts, strings.NewReader(string(chunk)))
	}
	switch in.End {
	case "fail":
		parts = append(parts, iotest.ErrReader(errors.New("the stream broke")))
	case "endless":
		parts = append(parts, &endless{chunk: string(in.Chunks[len(in.Chunks)-1])})
	}
	read, err := transport.ReadBoundedText(io.MultiReader(parts...), protocol.MaxReplyBytes)
	if err != nil {
		return object{"refused": true}, nil
	}
	return object{"text": read}, nil
}
