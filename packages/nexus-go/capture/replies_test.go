package capture_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
	"github.com/rainlib/nexus/packages/nexus-go/nexustest"
)

const leftEarly = "message.completed model.requested message.delta model.completed:abandoned"

// openStream gives a stream whose first frame has been read, and the provider's end of it.
func openStream(ctx context.Context, recorder *nexustest.Recorder) (io.ReadCloser, *io.PipeWriter) {
	rest, writer := io.Pipe()
	body := send(ctx, capture.Transport(streaming(io.MultiReader(strings.NewReader(frame), rest))), recorder.Session("s")).Body
	nt.Must(io.ReadFull(body, make([]byte, len(frame))))
	return body, writer
}

func wantSoon(t *testing.T, recorder *nexustest.Recorder, want string) {
	t.Helper()
	nt.Eventually(t, "the events are "+want, func() bool {
		runtime.GC()
		return outline(recorder) == want
	})
}

func TestAStreamIsRecordedBeforeItsLastFrameIsGiven(t *testing.T) {
	recorder := nexustest.NewRecorder(t)
	body, writer := openStream(t.Context(), recorder)
	defer body.Close()
	nt.Equal(t, outline(recorder), "message.completed model.requested")
	go io.WriteString(writer, "data: [DONE]\n\n")
	nt.Must(body.Read(make([]byte, 64)))
	nt.Equal(t, outline(recorder), answered[:len(answered)-len("stop")]+"other")
}

func TestAStreamThatIsNeverClosedEndsWithItsContext(t *testing.T) {
	recorder := nexustest.NewRecorder(t)
	ctx, cancel := context.WithCancel(t.Context())
	body, _ := openStream(ctx, recorder)
	cancel()
	wantSoon(t, recorder, leftEarly)
	runtime.KeepAlive(body)
}

func TestAStreamThatIsDroppedEndsWhenItIsCollected(t *testing.T) {
	recorder := nexustest.NewRecorder(t)
	openStream(context.Background(), recorder)
	wantSoon(t, recorder, leftEarly)
}

func TestADeadlineThatPassesIsAFailure(t *testing.T) {
	recorder := nexustest.NewRecorder(t)
	body, _ := io.Pipe()
	response := send(nt.Within(t, time.Millisecond), capture.Transport(streaming(body)), recorder.Session("s"))
	defer response.Body.Close()
	wantSoon(t, recorder, "message.completed model.requested model.failed")
}

func TestAReplyIsRecordedBeforeADecoderHasIt(t *testing.T) {
	recorder := nexustest.NewRecorder(t)
	body := send(t.Context(), capture.Transport(answering), recorder.Session("s")).Body
	defer body.Close()
	nt.Check(json.NewDecoder(body).Decode(new(any)))
	nt.Equal(t, outline(recorder), answered)
}

func TestClosingTheRecorderEndsAnOpenStreamWithWhatHadCome(t *testing.T) {
	var faults nt.Errors
	recorder := nexustest.NewRecorder(t, nexus.WithOnError(faults.Add))
	body, writer := openStream(t.Context(), recorder)
	nt.Equal(t, nt.Must(recorder.Close(t.Context())), nexus.FlushResult{Accepted: 4})
	go func() {
		nt.Must(io.WriteString(writer, frame))
		writer.Close()
	}()
	nt.Equal(t, string(nt.Must(io.ReadAll(body))), frame)
	nt.Equal(t, outline(recorder), leftEarly)
	nt.Equal(t, len(faults.All()), 0)
}

func TestClosingTheRecorderEndsACallThatHasNoReplyYet(t *testing.T) {
	var faults nt.Errors
	recorder := nexustest.NewRecorder(t, nexus.WithOnError(faults.Add))
	tap := capture.Transport(provider(func(request *http.Request) (*http.Response, error) {
		nt.Must(recorder.Close(t.Context()))
		return answering(request)
	}))
	nt.Equal(t, readAll(send(t.Context(), tap, recorder.Session("s"))), reply)
	nt.Equal(t, outline(recorder), "message.completed model.requested model.completed:abandoned")
	nt.Equal(t, len(faults.All()), 0)
}

func TestAGatewayMayMixTheProvidersWords(t *testing.T) {
	for _, usage := range []string{
		`{"input_tokens":3,"cache_read_input_tokens":4,"output_tokens":5}`,
		`{"prompt_tokens":7,"cache_read_input_tokens":4,"completion_tokens":5}`,
	} {
		recorder := nexustest.NewRecorder(t)
		mixed := `{"choices":[{"message":{"role":"assistant","content":"Hi."},"finish_reason":"end_turn"}],"usage":` + usage + `}`
		readAll(send(t.Context(), capture.Transport(replying(http.StatusOK, strings.NewReader(mixed))), recorder.Session("s")))
		nt.Equal(t, strings.Contains(recorder.Events()[3].Span.AttributesJSON, `"finish":"stop","input_tokens":7,"cached_tokens":4,"output_tokens":5`), true)
	}
}

func TestAnErrorBodyThatIsClosedUnreadIsStillRecorded(t *testing.T) {
	recorder := nexustest.NewRecorder(t)
	body, writer := io.Pipe()
	nt.Check(send(t.Context(), capture.Transport(replying(http.StatusServiceUnavailable, body)), recorder.Session("s")).Body.Close())
	nt.Must(io.WriteString(writer, "busy"))
	writer.Close()
	wantSoon(t, recorder, "message.completed model.requested model.failed")
	nt.Equal(t, string(recorder.Events()[2].Payload), `{"error":{"name":"ProviderError","message":"busy","status":503},"model":"m"}`)
}

func TestAStalledErrorBodyStandsBeforeItsRetry(t *testing.T) {
	recorder := nexustest.NewRecorder(t)
	body, _ := io.Pipe()
	nt.Check(send(t.Context(), capture.Transport(replying(http.StatusServiceUnavailable, body)), recorder.Session("s")).Body.Close())
	readAll(send(t.Context(), capture.Transport(answering), recorder.Session("s")))
	nt.Equal(t, outline(recorder), "message.completed model.requested model.failed model.requested message.completed model.completed:stop")
}

func TestALongErrorBodyReachesTheCallerWhole(t *testing.T) {
	page := strings.Repeat("<p>Bad gateway</p>", 20_000)
	response := send(t.Context(), capture.Transport(replying(http.StatusBadGateway, strings.NewReader(page))), nexustest.NewRecorder(t).Session("s"))
	nt.Equal(t, readAll(response) == page, true)
}

func TestACompressedReplyIsRecordedAndGivenAsItCame(t *testing.T) {
	for encoding, compress := range map[string]func(io.Writer) io.WriteCloser{
		"gzip":    func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
		"deflate": func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) },
	} {
		var compressed bytes.Buffer
		writer := compress(&compressed)
		nt.Must(io.WriteString(writer, reply))
		nt.Check(writer.Close())
		recorder, sent := nexustest.NewRecorder(t), compressed.String()
		tap := capture.Transport(replying(http.StatusOK, iotest.OneByteReader(&compressed), "Content-Encoding", encoding))
		nt.Equal(t, readAll(send(t.Context(), tap, recorder.Session("s"))), sent)
		nt.Equal(t, outline(recorder), answered)
	}
}

func TestACompressedStreamIsReadAsItComes(t *testing.T) {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	nt.Must(io.WriteString(writer, frame))
	nt.Check(writer.Flush())
	recorder, size := nexustest.NewRecorder(t), compressed.Len()
	body := send(t.Context(), capture.Transport(streaming(&compressed, "Content-Encoding", "gzip")), recorder.Session("s")).Body
	nt.Must(io.ReadFull(body, make([]byte, size)))
	nt.Check(body.Close())
	nt.Equal(t, outline(recorder), leftEarly)
}

func TestAReplyThatCannotBeDecompressedStillEndsItsCall(t *testing.T) {
	for encoding, want := range map[string]string{"br": "model.completed:other", "gzip": "model.failed"} {
		recorder := nexustest.NewRecorder(t, nexus.WithOnError(func(*nexus.APIError) {}))
		tap := capture.Transport(replying(http.StatusOK, strings.NewReader(reply), "Content-Encoding", encoding))
		nt.Equal(t, readAll(send(t.Context(), tap, recorder.Session("s"))), reply)
		nt.Equal(t, outline(recorder), "message.completed model.requested "+want)
	}
}

func TestAStreamWithNoEndIsGivenUpOn(t *testing.T) {
	const size = 129 << 20
	var faults nt.Errors
	recorder := nexustest.NewRecorder(t, nexus.WithOnError(faults.Add))
	comments := []io.Reader{strings.NewReader(frame)}
	for range size >> 20 {
		comments = append(comments, io.LimitReader(repeating(':'), 1<<20-1), strings.NewReader("\n"))
	}
	body := send(t.Context(), capture.Transport(streaming(io.MultiReader(comments...))), recorder.Session("s")).Body
	nt.Equal(t, nt.Must(io.Copy(io.Discard, body)), int64(size+len(frame)))
	nt.Equal(t, outline(recorder), "message.completed model.requested message.delta model.completed:other")
	nt.Equal(t, faults.Codes(), []string{nexus.CodeCaptureUnsupported})
}
