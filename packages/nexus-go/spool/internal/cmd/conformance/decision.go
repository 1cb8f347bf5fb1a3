package main

import (
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/decide"
)

type stateInput struct {
	Limit    int  `json:"limit"`
	Failures int  `json:"failures"`
	After500 bool `json:"after_500"`
}

type destinationInput struct {
	Window   int `json:"window"`
	Failures int `json:"failures"`
}

func millis(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

func runDecision(in struct {
	State       stateInput
	Destination destinationInput
	Request     struct {
		Flight     int
		ElapsedMs  float64 `json:"elapsed_ms"`
		DeadlineMs float64 `json:"deadline_ms"`
	}
	Rows             int
	Acknowledgements []nexus.EvidenceAcknowledgement
	Error            *struct {
		Code         string
		Status       int
		RetryAfterMs float64 `json:"retry_after_ms"`
	}
}) object {
	attempt := decide.Attempt{Rows: in.Rows, Flight: in.Request.Flight, Elapsed: millis(in.Request.ElapsedMs), Deadline: millis(in.Request.DeadlineMs)}
	for _, ack := range in.Acknowledgements {
		attempt.Verdicts = append(attempt.Verdicts, decide.JudgeAck(ack.ErrorCode, ack.Duplicate, ack.Retryable))
	}
	if in.Error != nil {
		attempt.Failure = &decide.Failure{Code: in.Error.Code, Status: in.Error.Status, RetryAfter: millis(in.Error.RetryAfterMs)}
	}
	decision := decide.Decide(decide.Operation(in.State), decide.Destination(in.Destination), attempt)
	verdicts := make([]object, len(decision.Verdicts))
	for i, verdict := range decision.Verdicts {
		if verdicts[i] = (object{"verdict": verdict.Action}); verdict.ErrorCode != "" {
			verdicts[i]["error_code"] = verdict.ErrorCode
		}
	}
	return object{
		"verdicts": verdicts, "state": stateInput(decision.Operation), "destination": destinationInput(decision.Destination),
		"wait_ms": decision.Wait.Milliseconds(), "destination_wait_ms": decision.DestinationWait.Milliseconds(),
	}
}
