package providers

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture"
	"github.com/rainlib/nexus/packages/nexus-go/nexustest"
)

const failure = `{"type":"error","error":{"type":"overloaded_error","message":"Try again, ` + apiKey + `."}}`

func stall(e exchange) {
	e.beginStream()
	<-e.request.Context().Done()
}

var scenarios = map[string]struct {
	play        func(exchange)
	needsStream bool
	afterOutput func(cancel func()) bool
	// want is what follows the question and its request.
	want string
}{
	"an answer": {play: exchange.answer, want: "message.completed model.completed:stop"},
	"a retry": {
		play: func(e exchange) {
			if e.attempt == 1 {
				e.json(http.StatusServiceUnavailable, failure)
			} else {
				e.answer()
			}
		},
		want: "model.failed:masked model.requested message.completed model.completed:stop",
	},
	"a refusal": {play: func(e exchange) { e.json(http.StatusBadRequest, failure) }, want: "model.failed:masked"},
	"a redirect": {
		play: func(e exchange) {
			if e.attempt == 1 {
				http.Redirect(e, e.request, "/eu"+e.request.URL.Path, http.StatusTemporaryRedirect)
			} else {
				e.answer()
			}
		},
		want: "message.completed model.completed:stop",
	},
	"an error frame":  {needsStream: true, play: func(e exchange) { e.beginStream(); e.frames(failure) }, want: "message.delta model.failed:masked"},
	"a broken stream": {needsStream: true, play: func(e exchange) { e.beginStream(); panic(http.ErrAbortHandler) }, want: "message.delta model.failed"},
	"a stream that is closed": {
		needsStream: true, play: stall, afterOutput: func(func()) bool { return false }, want: "message.delta model.completed:abandoned",
	},
	"a stream that is cancelled": {
		needsStream: true, play: stall, afterOutput: func(cancel func()) bool { cancel(); return true }, want: "message.delta model.completed:abandoned",
	},
}

// outline names each event, with its agent and how a call finished.
func outline(t *testing.T, events []nexustest.Event) string {
	var names []string
	for _, event := range events {
		var attributes struct {
			AI struct{ Agent, Finish string } `json:"nexus.ai"`
		}
		if err := json.Unmarshal([]byte(event.Span.AttributesJSON), &attributes); err != nil || bytes.Contains(event.Payload, []byte(apiKey)) {
			t.Errorf("%s has the key in its body, or bad attributes: %v", event.Type, err)
		}
		name := strings.Trim(attributes.AI.Agent+":"+event.Type+":"+attributes.AI.Finish, ":")
		if bytes.Contains(event.Payload, []byte("Try again, [masked].")) {
			name += ":masked"
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

func TestAClientGetsTheSameWithAndWithoutTheTap(t *testing.T) {
	for clientName, connect := range clients {
		for callName := range connect("http://unused.test", http.DefaultClient) {
			for name, scenario := range scenarios {
				if scenario.needsStream && !strings.HasSuffix(callName, "stream") {
					continue
				}
				t.Run(clientName+"/"+callName+"/"+name, func(t *testing.T) {
					provider := startProvider(t, scenario.play)
					recorder := nexustest.NewRecorder(t, nexus.WithOnError(func(err *nexus.APIError) { t.Error(err) }))
					see := func(through *http.Client) (string, []receivedRequest) {
						ctx, cancel := context.WithCancel(nexus.ContextWithSession(t.Context(), recorder.Session("s")))
						defer cancel()
						var r reading
						if scenario.afterOutput != nil {
							r.afterOutput = func() bool { return scenario.afterOutput(cancel) }
						}
						connect(provider.url, through)[callName](ctx, &r)
						return fmt.Sprintf("%v, %T: %[2]v", r.values, r.err), provider.take()
					}
					plain, plainRequests := see(&http.Client{})
					tapped, tappedRequests := see(&http.Client{Transport: capture.Transport(nil)})
					if tapped != plain || !reflect.DeepEqual(tappedRequests, plainRequests) {
						t.Errorf("with the tap:\n%s\n%v\nwithout:\n%s\n%v", tapped, tappedRequests, plain, plainRequests)
					}
					events := recorder.Events()
					if got, want := outline(t, events), "message.completed model.requested "+scenario.want; got != want {
						t.Fatalf("recorded %s, want %s", got, want)
					}
					if recorded := events[1].Payload; !bytes.HasSuffix(recorded, []byte(`"body":`+strings.TrimSpace(tappedRequests[0].body)+"}")) {
						t.Errorf("recorded %s, but the provider got %s", recorded, tappedRequests[0].body)
					}
				})
			}
		}
	}
}
