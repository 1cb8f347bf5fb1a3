package conformance

import (
	"fmt"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

func runDerivedID(input map[string]text) (any, error) {
	in := func(name string) string { return string(input[name]) }
	switch in("name") {
	case "destination":
		return object{"value": protocol.DeriveDestination(in("base_url"), in("api_key"))}, nil
	case "trace_id":
		return object{"value": protocol.DeriveTraceID(in("operation_id"), in("session_id"))}, nil
	case "span_id":
		return object{"value": protocol.DeriveSpanID(in("operation_id"), in("session_id"), in("event_id"))}, nil
	}
	return nil, fmt.Errorf("unknown ID %s", in("name"))
}
