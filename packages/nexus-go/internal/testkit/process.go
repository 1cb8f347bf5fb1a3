// Package testkit starts the servers that this SDK's tests talk to. It needs a checkout of the
// repository, with its Node packages installed.
package testkit

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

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
