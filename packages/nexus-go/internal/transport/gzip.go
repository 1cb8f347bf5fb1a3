package transport

import (
	"bytes"
	"compress/gzip"
	"sync"
)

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
