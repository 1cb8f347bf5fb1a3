package conformance

import (
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

func runClock(in struct {
	ReadingsMs []int64 `json:"readings_ms"`
}) (any, error) {
	var clock protocol.Clock
	var timestamps []string
	for _, reading := range in.ReadingsMs {
		timestamps = append(timestamps, clock.TimestampAt(time.UnixMilli(reading)))
	}
	return object{"timestamps": timestamps}, nil
}
