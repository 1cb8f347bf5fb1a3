package capture

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

var lineEnd = regexp.MustCompile("\r\n|\r|\n")

// wholeEvents reads a stream that has all arrived, in the plainest way.
func wholeEvents(stream string) (events []string) {
	var data []string
	for _, line := range append(lineEnd.Split(strings.TrimPrefix(stream, "\ufeff"), -1), "") {
		if name, value, _ := strings.Cut(line, ":"); name == "data" {
			data = append(data, strings.TrimPrefix(value, " "))
		} else if line == "" && data != nil {
			events, data = append(events, strings.ToValidUTF8(strings.Join(data, "\n"), "\ufffd")), nil
		}
	}
	return events
}

// FuzzEventStream checks that no cut changes the events, and that any frames assemble into JSON.
func FuzzEventStream(f *testing.F) {
	for _, stream := range []string{
		"\ufeffdata: a\r\ndata\r\rdata:  é\n\n: comment\nevent: x\n\ndata: last",
		`data: {"choices":[{"delta":{"content":[{"type":"text","text":"a"}],"tool_calls":[{"index":0,"id":"c","function":{"name":"f","arguments":"{"}}]}}]}` + "\n\n" +
			`data: {"choices":[{"delta":{"content":"\ud83d","tool_calls":[{"function":{"name":"f","arguments":"}"}}]},"logprobs":{"content":[]},"finish_reason":"stop"}]}`,
		`data: {"type":"message_start","message":{"content":[{}],"usage":{}}}` + "\n\n" + `data: {"type":"content_block_start","index":1,"content_block":{"type":"fallback","to":{"model":"m"}}}` + "\n\n" +
			`data: {"type":"content_block_delta","index":0,"delta":{"partial_json":"[1","citation":{}}}` + "\n\n" + `data: {"type":"message_delta","delta":{"stop_reason":"end_turn"}}`,
		`data: {"type":"response.output_text.delta","output_index":0,"delta":"a","item":{}}` + "\n\n" + `data: {"type":"response.completed","response":{"output":[]}}`,
	} {
		f.Add([]byte(stream), uint8(0))
		f.Add([]byte(stream), uint8(6))
	}
	f.Fuzz(func(t *testing.T, stream []byte, chunkSize uint8) {
		var events []string
		parser := eventParser{onData: func(data string) { events = append(events, data) }}
		for chunk := range slices.Chunk(stream, int(chunkSize)+1) {
			parser.feed(chunk)
		}
		parser.close()
		if want := wholeEvents(string(stream)); !slices.Equal(events, want) {
			t.Fatalf("read %q, want %q", events, want)
		}
		for _, path := range providers.Paths {
			if path.IsCall == nil {
				continue
			}
			api := path.API
			assembler := api.NewAssembler()
			for _, data := range events {
				if frame := jsontree.ParseObject(data); frame != nil {
					assembler.Add(frame)
				}
			}
			reply := jsontree.Encode(assembler.Reply())
			if !json.Valid([]byte(reply)) || !utf8.ValidString(reply) {
				t.Fatalf("%s assembled %q", api.Name, reply)
			}
			api.MapReply(&modelapi.Mapper{}, jsontree.ParseObject(reply))
		}
	})
}
