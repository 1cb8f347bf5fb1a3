package stream

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

// The examples of all three modules are run here, since one of them needs a server with gRPC.
func runExamples(t *testing.T, server *nt.Server) {
	// Go does not link again the programs that are up to date there.
	examples, programs := nt.RepoPath("examples", "go"), nt.RepoPath("examples", "go", "dist")
	run := func(dir string, args ...string) string {
		command := exec.CommandContext(t.Context(), args[0], args[1:]...)
		command.Dir, command.Stderr = dir, os.Stderr
		command.Env = append(os.Environ(), "NEXUS_BASE_URL="+server.URL, "NEXUS_API_KEY="+server.Key, "NEXUS_GRPC_ADDRESS="+server.GRPCAddress)
		return string(nt.Must(command.Output()))
	}
	run(examples, "go", "build", "-o", "dist/", "./...")
	_, guide, _ := strings.Cut(string(nt.Must(os.ReadFile(nt.RepoPath("docs", "go.md")))), "\n## The recorder\n")
	outputs := map[string]string{
		"record": "3 accepted, 0 pending\n",
		"report": "duplicate: false\nrefund.issued {\"amount\": 42.10}\n",
		"stream": "3 accepted, 0 pending\n",
	}
	nt.Equal(t, len(nt.Must(filepath.Glob(filepath.Join(examples, "*", "*.go")))), len(outputs))
	nt.Equal(t, strings.Count(guide, "```go\n"), len(outputs))
	for name, want := range outputs {
		nt.Equal(t, run(t.TempDir(), filepath.Join(programs, name)), want)
		if source := nt.Must(os.ReadFile(filepath.Join(examples, name, "main.go"))); !strings.Contains(guide, "```go\n"+string(source)+"```") {
			t.Errorf("docs/go.md does not show examples/go/%s as it is", name)
		}
	}
}
