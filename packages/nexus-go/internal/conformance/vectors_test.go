package conformance

import (
	"testing"

	"github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

// The module spool runs the spool vectors, for both spools.
func TestVectors(t *testing.T) {
	Driver{FaultServer: testkit.FaultServerURL()}.RunVectors(t, func(kind string) bool { return kind != "spool" })
}

func TestAnUnknownKindFails(t *testing.T) {
	if _, err := (Driver{}).Run(Case{"sonnet", []byte("{}")}); err == nil {
		t.Error("an unknown kind gave a result")
	}
}
