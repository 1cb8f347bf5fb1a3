package main

import (
	"testing"

	"github.com/rainlib/nexus/packages/nexus-go/internal/conformance"
)

// The root module runs every other kind.
func TestSpoolVectors(t *testing.T) {
	conformance.Driver{Disk: disk}.RunVectors(t, func(kind string) bool { return kind == "spool" })
}
