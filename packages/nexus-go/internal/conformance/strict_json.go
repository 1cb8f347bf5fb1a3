package conformance

import "github.com/rainlib/nexus/packages/nexus-go/internal/protocol"

func runStrictJSON(in struct{ Body text }) (any, error) {
	if err := protocol.CheckStrictJSON(string(in.Body)); err != nil {
		return object{"verdict": err.Fault}, nil
	}
	return object{"verdict": "ok"}, nil
}
