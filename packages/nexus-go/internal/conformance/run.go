// Package conformance runs a vector through the SDK. It holds no rule: it expands recipes, calls the
// SDK and renames what comes back.
package conformance

import (
	"encoding/json"
	"errors"
	"fmt"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// Case is one vector, with its defaults applied.
type Case struct {
	Kind  string          `json:"kind"`
	Input json.RawMessage `json:"input"`
}

// Driver runs cases.
type Driver struct {
	// FaultServer is the URL of the server that plays the retry vectors.
	FaultServer string
	// Disk is needed by the spool vectors.
	Disk *Disk
}

type object = map[string]any

// Run gives a case's result. It fails for an unknown kind, or an error that is not the SDK's own.
func (d Driver) Run(c Case) (any, error) {
	switch c.Kind {
	case "builder":
		return decodeAndRun(c, runBuilder)
	case "strict_json":
		return decodeAndRun(c, runStrictJSON)
	case "batch_key":
		return decodeAndRun(c, runBatchKey)
	case "batch_guard":
		return decodeAndRun(c, runBatchGuard)
	case "ack":
		return decodeAndRun(c, runAck)
	case "reader":
		return decodeAndRun(c, runReader)
	case "retry":
		return decodeAndRun(c, d.runRetry)
	case "reply":
		return decodeAndRun(c, d.runReply)
	case "session", "capture":
		return decodeAndRun(c, runScript)
	case "derived_id":
		return decodeAndRun(c, runDerivedID)
	case "clock":
		return decodeAndRun(c, runClock)
	case "spool":
		return decodeAndRun(c, d.runSpool)
	case "decision":
		return decodeAndRun(c, runDecision)
	}
	return nil, fmt.Errorf("unknown kind %s", c.Kind)
}

func decodeAndRun[Input any](c Case, run func(Input) (any, error)) (any, error) {
	var input Input
	if err := json.Unmarshal(c.Input, &input); err != nil {
		return nil, err
	}
	result, err := run(input)
	if err != nil {
		return refusal(err)
	}
	return result, nil
}

func refusal(err error) (object, error) {
	var refused *nexus.APIError
	if !errors.As(err, &refused) {
		return nil, err
	}
	fields := object{"code": refused.Code, "status": refused.StatusCode, "retryable": refused.Retryable}
	if refused.Reason != "" {
		fields["reason"] = refused.Reason
	}
	if refused.Path != "" {
		fields["path"] = refused.Path
	}
	return object{"error": fields}, nil
}
