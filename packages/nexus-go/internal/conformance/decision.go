package conformance

import (
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/decide"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

type stateInput struct {
	Limit    int  `json:"limit"`
	Failures int  `json:"failures"`
	After500 bool `json:"after_500"`
}

func runDecision(in struct {
	State            stateInput
	Rows             int
	Acknowledgements []nexus.EvidenceAcknowledgement
	Error            *struct {
		Code         string
		Status       int
		RetryAfterMs int64 `json:"retry_after_ms"`
	}
}) (any, error) {
	var acks []protocol.Ack
	for _, ack := range in.Acknowledgements {
		acks = append(acks, protocol.Ack(ack))
	}
	decision := decide.OnAck(decide.State(in.State), acks)
	if in.Error != nil {
		decision = decide.OnError(decide.State(in.State), in.Rows, in.Error.Code, in.Error.Status, time.Duration(in.Error.RetryAfterMs)*time.Millisecond)
	}
	verdicts := make([]object, len(decision.Verdicts))
	for i, verdict := range decision.Verdicts {
		if verdicts[i] = (object{"verdict": verdict.Action}); verdict.ErrorCode != "" {
			verdicts[i]["error_code"] = verdict.ErrorCode
		}
	}
	return object{"verdicts": verdicts, "state": stateInput(decision.State), "wait_ms": decision.Wait.Milliseconds()}, nil
}
