package stream

import (
	"slices"
	"strings"
	"testing"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

func TestWithTheRealServer(t *testing.T) {
	server := nt.StartServer(t, "--grpc-port", "0")
	client, ctx := server.Client(), t.Context()
	s := connect(t, client, server.GRPCAddress, WithCompactAck(), WithoutFallback(), WithRetryBase(200*time.Millisecond), WithMaxAttempts(20))

	t.Run("an event is the same by the stream and by REST", func(t *testing.T) {
		nt.Equal(t, nt.Must(s.Report(ctx, twoItems)).Acknowledgements[1], nexus.EvidenceAcknowledgement{EventKey: " b ", Accepted: true})
		nt.Equal(t, nt.Must(client.BatchReportMeteringEvidence(ctx, "op", twoItems.Items, nexus.WithCustomerAccountID("acme"))).DuplicateCount, 2)
		nt.Equal(t, server.Bodies(t, "session"), []string{`{"n": 1}`, `{"n": 2}`})
	})

	t.Run("a conflict is rejected alone, and a foreign operation whole", func(t *testing.T) {
		changed := Frame{OperationID: "op", CustomerAccountID: "acme", Items: nt.Items("a", " b ", "c")}
		changed.Items[0].Span.OutputPreview = "0"
		result := nt.Must(s.Report(ctx, changed))
		nt.Equal(t, result.Acknowledgements[0].ErrorCode, nexus.CodeIdempotencyConflict)
		nt.Equal(t, [3]int{result.RejectedCount, result.DuplicateCount, result.AcceptedCount}, [3]int{1, 1, 1})
		changed.CustomerAccountID = "other"
		_, err := s.Report(ctx, changed)
		nt.WantCode(t, err, "OPERATION_NOT_OWNED")
	})

	t.Run("the key and the environment are checked", func(t *testing.T) {
		for code, other := range map[string]*nexus.Client{
			"UNAUTHENTICATED":   nt.Must(nexus.NewClient(server.URL, "unknown")),
			"PERMISSION_DENIED": nt.Must(nexus.NewClient(server.URL, server.Key, nexus.WithEnvironment("elsewhere"))),
		} {
			_, err := connect(t, other, server.GRPCAddress, WithoutFallback()).Report(ctx, twoItems)
			nt.WantCode(t, err, code)
		}
	})

	t.Run("a port that does not speak gRPC gives way to REST", func(t *testing.T) {
		nt.Equal(t, nt.Must(connect(t, client, strings.TrimPrefix(server.URL, "http://")).Report(ctx, twoItems)).DuplicateCount, 2)
	})

	t.Run("the examples run, and are the guide's samples", func(t *testing.T) { runExamples(t, server) })

	t.Run("a recorder sends through it, across a kill of the server", func(t *testing.T) {
		recorder := nt.NewRecorder(t, client, nexus.NewMemorySpool(), nexus.WithSender(s))
		session := recorder.Session("streamed")
		nt.Say(session, 150, "<会话🙂\u2028\x00")
		server.Restart()
		nt.Say(session, 50, "<会话🙂\u2028\x00")
		result := nt.Must(recorder.Close(ctx))
		nt.Equal(t, result.Accepted+result.Duplicate, 200)
		nt.Equal(t, server.Bodies(t, "streamed"), slices.Repeat([]string{"{\"role\":\"user\",\"content\":\"<会话🙂\u2028\\u0000\"}"}, 200))
	})
}
