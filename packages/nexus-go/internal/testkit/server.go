// Package testkit starts the servers that this SDK's tests talk to. It needs a checkout of the
// repository, with its Node packages installed.
package testkit

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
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

// RepoPath gives a path under the root of the repository.
func RepoPath(parts ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(file), "..", "..", "..", ".."}, parts...)...)
}

// node is a TypeScript program that exits when its input closes, so that it cannot outlive the tests.
type node struct {
	command *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Reader
}

func startNode(dir string, args ...string) *node {
	command := exec.Command("node", append([]string{"--import", "tsx"}, args...)...)
	command.Dir, command.Stderr = dir, os.Stderr
	n := &node{command, Must(command.StdinPipe()), bufio.NewReader(Must(command.StdoutPipe()))}
	Check(command.Start())
	return n
}

func (n *node) readLine() string {
	line, err := n.output.ReadString('\n')
	if err != nil {
		panic(n.command.String() + " ended; has pnpm install been run in the repository's root?")
	}
	return strings.TrimSpace(line)
}

func (n *node) stop() {
	Check(n.input.Close())
	Check(n.command.Wait())
}
