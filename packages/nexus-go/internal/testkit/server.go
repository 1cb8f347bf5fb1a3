package testkit

import (
	"encoding/json"
	"io"
	"testing"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// Server is the real server, on a store of its own.
type Server struct {
	URL, Key, GRPCAddress string
	process               *node
}

// StartServer runs nexus serve with more flags, until the test ends.
func StartServer(t testing.TB, flags ...string) *Server {
	program := RepoPath("packages", "nexus-go", "internal", "testkit", "server.ts")
	server := &Server{process: startNode(RepoPath(), append([]string{program}, flags...)...)}
	t.Cleanup(server.process.stop)
	Check(json.Unmarshal([]byte(server.process.readLine()), server))
	return server
}

// Restart kills the server, and starts it on the same store and ports.
func (s *Server) Restart() {
	Must(io.WriteString(s.process.input, "\n"))
	s.process.readLine()
}

// Client makes a client with every permission.
func (s *Server) Client() *nexus.Client { return Must(nexus.NewClient(s.URL, s.Key)) }

// Bodies reads a session back.
func (s *Server) Bodies(t testing.TB, sessionID string) (bodies []string) {
	client := s.Client()
	for event, err := range client.IterateSessionEvents(t.Context(), sessionID) {
		Check(err)
		bodies = append(bodies, Must(client.GetSpanContent(t.Context(), event.OperationID, event.SpanID)).Text)
	}
	return bodies
}
