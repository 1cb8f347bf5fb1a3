// Package transport holds the parts of sending that REST, gRPC and the recorder share.
package transport

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// ErrCut is a read that broke off or stalled, which another attempt may not.
var ErrCut = errors.New("was cut short or stalled")

// ReadBoundedText reads UTF-8 text, and stops as soon as there is more than maxBytes of it. Its
// errors complete a sentence that begins "the reply".
func ReadBoundedText(body io.Reader, maxBytes int) (string, error) {
	read, err := io.ReadAll(io.LimitReader(body, int64(maxBytes)+1))
	switch {
	case len(read) > maxBytes:
		return "", fmt.Errorf("is over %d bytes", maxBytes)
	case err != nil:
		return "", ErrCut
	case !utf8.Valid(read):
		return "", errors.New("is not valid UTF-8")
	}
	return string(read), nil
}

// maxMessageRunes is enough for a sentence about a field and its rule.
const maxMessageRunes = 512

// Scrub makes a peer's words fit for a log: short, on one line, and without the secret, which a
// proxy may have echoed.
func Scrub(message, secret string) string {
	message = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.ReplaceAll(message, secret, "[key]"))
	return fmt.Sprintf("%.*s", maxMessageRunes, message)
}

// A writer's tables take more than a megabyte, which is more than most batches.
var gzipWriters = sync.Pool{New: func() any {
	writer, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // Only a bad level fails.
	return writer
}}

// Gzip compresses the pieces of a request body.
func Gzip(pieces [][]byte) []byte {
	writer := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(writer)
	var packed bytes.Buffer
	writer.Reset(&packed)
	// Writes to a Buffer do not fail.
	for _, piece := range pieces {
		_, _ = writer.Write(piece)
	}
	_ = writer.Close()
	return packed.Bytes()
}
