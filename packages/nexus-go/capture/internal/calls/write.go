package calls

import (
	"fmt"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/parts"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/recording"
)

// readable gives the conversation events of a request or reply, unless it could not be mapped.
func (c *Call) readable(linked []linkedEvent, err error) (events []recording.Event) {
	if err != nil {
		c.Report(&nexus.APIError{Code: nexus.CodeCaptureUnsupported, Message: "a model call has no conversation events, since " + err.Error()})
		return nil
	}
	for _, event := range linked {
		events = append(events, c.conversationEvent(event))
	}
	return events
}

// conversationEvent leaves an event in the timeline even if its body is refused.
func (c *Call) conversationEvent(mapped linkedEvent) recording.Event {
	event := recording.Event{Kind: mapped.Kind, SpanID: mapped.spanID, AI: mapped.ai}
	event.AI.Call = c.id
	if maxBytes := c.Session.MaxBodyBytes(); maxBytes > 0 {
		event.Body = c.Session.Redact(mapped.Kind, jsontree.EncodeWellFormed(mapped.Payload))
		event.Text = c.fit(event.Text, maxBytes)
	}
	if err := protocol.CheckStrictJSON(event.Text); event.Text != "" && err != nil {
		c.reportNoBody(err.Reason(), err.Error())
		event.Text = ""
	}
	return event
}

// fit gives the empty string if shrinking is not enough.
func (c *Call) fit(text string, maxBytes int) string {
	if text = parts.Shrink(text, maxBytes); len(text) > maxBytes {
		c.reportNoBody(nexus.ReasonPayloadSize, fmt.Sprintf("is over %d bytes of JSON even without its long strings", maxBytes))
		return ""
	}
	return text
}

func (c *Call) reportNoBody(reason, rule string) {
	c.Report(&nexus.APIError{Code: nexus.CodeReplayEventInvalid, Reason: reason, Path: "/payload", Message: "an event of a model call has no body, since it " + rule})
}

// writeWithBody writes the events, and after them the whole request or reply with its pieces.
func (c *Call) writeWithBody(left <-chan struct{}, events []recording.Event, kind aievent.Kind, body *parts.Body, ai aievent.Attribute) {
	whole := recording.Event{Kind: kind, SpanID: protocol.RandomHex(8), AI: ai}
	if body != nil {
		whole.Body = c.Session.RedactCall(kind, body.Text)
		whole.Text = c.fit(whole.Text, parts.MaxBodyBytes)
	}
	if whole.Text == "" {
		c.write(left, append(events, whole), func() {})
		return
	}
	var sources *parts.Sources
	var encoded parts.Encoded
	// By the wall clock, as retention goes, which runs on while a process is suspended.
	now := time.Now().Round(0)
	c.remember(func(h *history, _ *conversations.Conversation) {
		sources, encoded = h.sources, h.sources.Encode(c.API.Name, whole.Text, c.API.RepeatsWith, now)
	})
	spanIDs := []string{whole.SpanID}
	whole.Text = parts.InPieces(encoded.Text, func(text string) string {
		piece := recording.Event{Kind: aievent.ModelPiece, Body: recording.Body{Text: text}, SpanID: protocol.RandomHex(8), AI: aievent.Attribute{Call: c.id}}
		events, spanIDs = append(events, piece), append(spanIDs, piece.SpanID)
		return piece.SpanID
	})
	c.remember(func(_ *history, conversation *conversations.Conversation) { conversation.RestOn(spanIDs, now) })
	c.write(left, append(events, whole), func() {
		c.remember(func(*history, *conversations.Conversation) {
			sources.Remember(encoded, kind == aievent.ModelRequested, c.Session.OperationID(), whole.SpanID, whole.Text)
		})
	})
}

func (c *Call) write(left <-chan struct{}, events []recording.Event, onStored func()) {
	c.Session.Write(left, events, func(faults []error) {
		if len(faults) == 0 {
			onStored()
		}
		for _, fault := range faults {
			c.Report(fault)
		}
	})
}
