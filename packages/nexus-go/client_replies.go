package nexus

import (
	"cmp"
	"context"
	"errors"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// fetch makes a call whose reply is one strict JSON object, which is read by the wire tags of Reply.
// finish then checks or completes it. Its error completes a sentence about the reply.
func fetch[Reply any](ctx context.Context, c *Client, call call, finish func(*Reply) error) (reply *Reply, err error) {
	call.parse = func(text string) error {
		reply = new(Reply)
		if problem := jsontree.DecodeText(text, reply); problem != nil {
			return problem
		}
		return finish(reply)
	}
	if err := c.exchange(ctx, call); err != nil {
		return nil, err
	}
	return reply, nil
}

func asDecoded[Reply any](*Reply) error { return nil }

func (span *MeteringSpanReply) readAttributes() error {
	attributes, problem := jsontree.ParseStrictObject(cmp.Or(span.AttributesJSON, "{}"))
	if problem != nil {
		return errors.New("has a wrong attributes_json")
	}
	if metadata := attributes.Object(aievent.AttributeName); metadata != nil {
		// No server checks this attribute, so one writer's mistake must not hide a whole page.
		span.AI = &AIMetadata{}
		_ = jsontree.Decode(metadata, span.AI)
	}
	if metadata := attributes.Get(replayAttribute); metadata != nil {
		span.Replay = &ReplayMetadata{}
		if problem = jsontree.Decode(jsontree.AsObject(metadata), span.Replay); span.Replay.Sequence == 0 {
			return errors.New("has a missing or wrong sequence")
		}
	}
	return problem
}

// readEvent is readAttributes for a span that must be an event.
func (span *MeteringSpanReply) readEvent() error {
	if problem := span.readAttributes(); problem != nil || span.Replay != nil {
		return problem
	}
	return errors.New("has a span that is no event")
}
