package capture

import (
	"compress/gzip"
	"compress/zlib"
	"io"
	"strings"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// decompressing gives a watcher for a body with that Content-Encoding. net/http leaves one only if
// the caller set Accept-Encoding itself, and the caller must then get the compressed bytes.
func decompressing(encoding string, f faults, w watcher) watcher {
	switch strings.ToLower(encoding) {
	case "", "identity":
		return w
	case "gzip", "x-gzip":
		return decompressor(f, w, gzip.NewReader)
	case "deflate":
		return decompressor(f, w, zlib.NewReader)
	}
	f.tellOnce(nexus.CodeCaptureUnsupported, "a reply was not recorded, since the tap can decompress only gzip and deflate")
	return watcher{func([]byte) bool { return false }, w.close}
}

// decompressor runs a goroutine, because the standard library's decoders pull their input.
func decompressor[Reader io.Reader](f faults, inner watcher, open func(io.Reader) (Reader, error)) watcher {
	compressed, pipe := io.Pipe()
	// done gets the error that stopped the decoder, or nil if the inner watcher had enough.
	done := make(chan error, 1)
	go func() {
		var stopped error
		f.guard(func() {
			plain, err := open(compressed)
			for chunk := make([]byte, 32<<10); err == nil; {
				var n int
				if n, err = plain.Read(chunk); !inner.feed(chunk[:n]) {
					return
				}
			}
			stopped = err
		})
		compressed.Close()
		done <- stopped
	}()
	return watcher{
		feed: func(chunk []byte) bool {
			_, err := pipe.Write(chunk)
			if err == nil {
				// An empty write returns when the decoder asks for more, and so has passed on all it could.
				_, err = pipe.Write(nil)
			}
			return err == nil
		},
		close: func(cause error) {
			pipe.Close()
			// If it was the decoder that stopped, it knows why: the end of the data, or damage to it.
			if stopped := <-done; stopped != nil && (cause == errUnreadable || cause == io.EOF) {
				cause = stopped
			}
			inner.close(cause)
		},
	}
}
