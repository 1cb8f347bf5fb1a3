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
		return newDecompressor(f, w, func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) })
	case "deflate":
		return newDecompressor(f, w, func(r io.Reader) (io.Reader, error) { return zlib.NewReader(r) })
	}
	f.tellOnce(nexus.CodeCaptureUnsupported, "a reply was not recorded, since the tap can decompress only gzip and deflate")
	return blindWatcher{w}
}

// blindWatcher ends its call with no reply.
type blindWatcher struct{ watcher }

func (blindWatcher) feed([]byte) bool { return false }

// decompressor runs a goroutine, because the standard library's decoders pull their input.
type decompressor struct {
	inner watcher
	pipe  *io.PipeWriter
	// done gets the error that stopped the decoder, or nil if the inner watcher had enough.
	done chan error
}

func newDecompressor(f faults, inner watcher, open func(io.Reader) (io.Reader, error)) *decompressor {
	compressed, pipe := io.Pipe()
	d := &decompressor{inner, pipe, make(chan error, 1)}
	go func() {
		var err error
		f.guard(func() { err = d.decode(open(compressed)) })
		compressed.Close()
		d.done <- err
	}()
	return d
}

func (d *decompressor) decode(plain io.Reader, err error) error {
	for chunk := make([]byte, 32<<10); err == nil; {
		var n int
		if n, err = plain.Read(chunk); !d.inner.feed(chunk[:n]) {
			return nil
		}
	}
	return err
}

func (d *decompressor) feed(chunk []byte) bool {
	_, err := d.pipe.Write(chunk)
	if err == nil {
		// An empty write returns when the decoder asks for more, and so has passed on all it could.
		_, err = d.pipe.Write(nil)
	}
	return err == nil
}

func (d *decompressor) close(cause error) {
	d.pipe.Close()
	// If it was the decoder that stopped, it knows why: the end of the data, or damage to it.
	if stopped := <-d.done; stopped != nil && (cause == errUnreadable || cause == io.EOF) {
		cause = stopped
	}
	d.inner.close(cause)
}
