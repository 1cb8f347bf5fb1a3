package nexus_test

import (
	"bytes"
	"os"
	"testing"

	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

func TestExportsArePinned(t *testing.T) { nt.PinExports(t) }

func TestTheModuleNeedsOnlyTheStandardLibrary(t *testing.T) {
	nt.Equal(t, bytes.Contains(nt.Must(os.ReadFile("go.mod")), []byte("require")), false)
}
