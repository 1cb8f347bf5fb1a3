package capture

import (
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/calls"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/parts"
)

// How a body can end, other than by io.EOF or an error in reading it.
var (
	errLeft       = errors.New("the caller left")
	errUnreadable = errors.New("the tap cannot read on")
	errEndedEarly = errors.New("the stream ended before its last frame")
)

// maxErrorBytes is enough because an error's explanation is short. More is a proxy's page.
const maxErrorBytes = 64 << 10

// A watcher hears what becomes of a reply's body. It is used by one goroutine at a time.
type watcher struct {
	// feed reports whether the watcher wants more. If not, close follows at once.
	feed func(chunk []byte) bool
	// close is called once, with the cause of the end.
	close func(cause error)
}

func endingFor(cause error) calls.Ending {
	switch cause {
	case errLeft:
		return calls.Ending{IsAbandoned: true}
	case errUnreadable, io.EOF:
		return calls.Ending{}
	}
	return calls.Ending{Failure: calls.ConnectionFailure(cause)}
}

// bounded gives up on a reply that has no end.
func bounded(w watcher, f faults) watcher {
	size := 0
	return watcher{close: w.close, feed: func(chunk []byte) bool {
		if size += len(chunk); size > maxReadBytes {
			f.tellOnce(nexus.CodeCaptureUnsupported, fmt.Sprintf("a reply of over %d bytes was not recorded whole", maxReadBytes))
			return false
		}
		return w.feed(chunk)
	}}
}

// textWatcher reads a reply that is not a stream.
func textWatcher(answer func(*parts.Body), end func(calls.Ending)) watcher {
	var text strings.Builder
	var reply *parts.Body
	// A json.Decoder has the reply at the end of its JSON, and does not read on.
	var braces braces
	var isClosed bool
	return watcher{
		feed: func(chunk []byte) bool {
			text.Write(chunk)
			if !isClosed && slices.ContainsFunc(chunk, braces.closes) {
				isClosed, reply = true, parts.Read(strings.TrimPrefix(text.String(), "\ufeff"))
			}
			return reply == nil
		},
		close: func(cause error) {
			if reply != nil || cause == io.EOF {
				answer(reply)
			} else {
				end(endingFor(cause))
			}
		},
	}
}

// errorWatcher reads the body of an error status. The code is for a body that names no error.
func errorWatcher(call *calls.Call, status int, code string) watcher {
	var text []byte
	return watcher{
		feed: func(chunk []byte) bool {
			text = append(text, chunk[:min(len(chunk), maxErrorBytes-len(text))]...)
			return len(text) < maxErrorBytes
		},
		close: func(error) {
			failure := calls.ProviderFailure(string(text), status)
			failure.Code = jsontree.First(failure.Code, aievent.UnlessEmpty(code))
			call.End(calls.Ending{Failure: failure})
		},
	}
}

// streamWatcher gathers the frames of a stream, and ends its call with what came.
type streamWatcher struct {
	api       *modelapi.API
	sawOutput func()
	// began hears of the first frame.
	began func(reply func() *parts.Body)
	// answer gets a reply that came to its last frame, and end any other.
	answer    func(*parts.Body)
	end       func(calls.Ending)
	parser    frameParser
	assembler modelapi.Assembler
	hasFrames bool
	// sawLast and failure are set by the frame that ends the call.
	sawLast bool
	failure *calls.Failure
}

// watch chooses the parser by the reply's content type.
func (w *streamWatcher) watch(kind string) watcher {
	w.assembler = w.api.NewAssembler()
	if w.parser = (&eventParser{onData: w.add}); strings.HasPrefix(kind, binaryStream) {
		w.parser = &binaryParser{onData: w.add}
	} else if w.api.HasBareFrames {
		w.parser = &bareParser{onData: w.add}
	}
	return watcher{w.feed, w.close}
}

func (w *streamWatcher) isOver() bool { return w.sawLast || w.failure != nil }

func (w *streamWatcher) add(data string) {
	if w.isOver() {
		return
	}
	frame := jsontree.ParseObject(data)
	if w.failure = calls.ReportedFailure(w.api, frame); w.failure != nil {
		return
	}
	if w.sawLast = w.assembler.IsLast(data, frame); frame == nil {
		return
	}
	if w.assembler.Add(frame) {
		w.sawOutput()
	}
	if !w.hasFrames {
		w.began(w.reply)
	}
	w.hasFrames = true
}

func (w *streamWatcher) reply() *parts.Body { return parts.Read(jsontree.Encode(w.assembler.Reply())) }

func (w *streamWatcher) feed(chunk []byte) bool {
	w.parser.feed(chunk)
	return !w.isOver()
}

func (w *streamWatcher) close(cause error) {
	if cause == io.EOF {
		w.parser.close()
	}
	var reply *parts.Body
	if w.hasFrames {
		reply = w.reply()
	}
	ending := endingFor(cause)
	switch {
	case w.sawLast && reply != nil:
		w.answer(reply)
		return
	case w.isOver():
		ending = calls.Ending{Failure: w.failure}
	case cause == io.EOF && !w.assembler.IsComplete():
		ending = endingFor(errEndedEarly)
	}
	ending.Reply, ending.IsWhole = reply, w.sawLast || w.assembler.IsComplete()
	w.end(ending)
}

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
