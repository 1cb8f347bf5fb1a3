// Package nexustest starts the servers that this SDK's tests talk to. It needs a checkout of the
// repository, with its Node packages installed.
package nexustest

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// RepoPath gives a path under the root of the repository.
func RepoPath(parts ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(file), "..", "..", "..", ".."}, parts...)...)
}

// Must fails the test with err, for a step that is not what the test is about.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// startNode runs a TypeScript program that prints one line and exits when its input closes, so that
// it cannot outlive the tests.
func startNode(dir, program string) (line string, stop func()) {
	command := exec.Command("node", "--import", "tsx", program)
	command.Dir, command.Stderr = dir, os.Stderr
	input, output := Must(command.StdinPipe()), Must(command.StdoutPipe())
	if err := command.Start(); err != nil {
		panic(err)
	}
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		panic(program + " did not start; run pnpm install and pnpm build in the repository's root")
	}
	return strings.TrimSpace(line), func() {
		input.Close()
		_ = command.Wait() // It has printed its own complaint.
	}
}

// FaultServerURL starts the server of conformance/faults for one test and its subtests.
func FaultServerURL(t testing.TB) string {
	url, stop := startNode(RepoPath("conformance"), "faults/main.ts")
	t.Cleanup(stop)
	return url
}
