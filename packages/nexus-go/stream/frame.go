package stream

import (
	"cmp"
	"fmt"
	"net/http"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/transport"
	pb "github.com/rainlib/nexus/packages/nexus-go/stream/internal/meteringpb"
)

// envelopeBytes covers the stream ID and the sequence, which a frame gets after it is measured.
const envelopeBytes = 64

// freeze passes a frame through the REST guards, into the rows that either transport can send.
func freeze(frame Frame) (nexus.Batch, error) {
	batch := nexus.Batch{OperationID: frame.OperationID, CustomerAccountID: frame.CustomerAccountID}
	body, err := nexus.EncodeEvidenceBatch(frame.Items)
	if err != nil {
		return batch, err
	}
	for _, item := range jsontree.Split(jsontree.Split(string(body))[0].Text) {
		batch.Rows = append(batch.Rows, nexus.SpoolRow{EventKey: frame.Items[len(batch.Rows)].EventKey, Item: []byte(item.Text)})
	}
	return batch, nil
}

// encodeFrame refuses whatever would end the stream, and with it the other frames in flight.
func encodeFrame(batch nexus.Batch, compact bool) (frame *pb.EvidenceFrame, keys []string, err error) {
	if err := cmp.Or(protocol.CheckOperationID(batch.OperationID), protocol.CheckCustomer(batch.CustomerAccountID)); err != nil {
		return nil, nil, &nexus.APIError{Code: nexus.CodeRequestInvalid, Message: err.Error()}
	}
	frame = &pb.EvidenceFrame{OperationId: batch.OperationID, CustomerAccountId: batch.CustomerAccountID, CompactAck: compact}
	for i, row := range batch.Rows {
		item := new(pb.EvidenceItem)
		if protojson.Unmarshal(row.Item, item) != nil {
			// The status makes a recorder halve the batch, so that the other rows get through.
			return nil, nil, &nexus.APIError{Code: nexus.CodeRequestInvalid, Message: fmt.Sprintf("item %d does not have the fields of a span", i), StatusCode: http.StatusBadRequest}
		}
		frame.Items, keys = append(frame.Items, item), append(keys, row.EventKey)
	}
	if err := protocol.CheckEventKeys(keys); err != nil {
		return nil, nil, &nexus.APIError{Code: nexus.CodeEvidenceBatchInvalid, Message: err.Error()}
	}
	if proto.Size(frame)+envelopeBytes > protocol.MaxMessageBytes {
		message := fmt.Sprintf("the frame is over %d bytes; split it, keeping its event keys", protocol.MaxMessageBytes)
		return nil, nil, &nexus.APIError{Code: nexus.CodeEvidenceBatchTooLarge, Message: message, StatusCode: http.StatusRequestEntityTooLarge}
	}
	return frame, keys, nil
}

func invalidAck(problem string) *nexus.APIError {
	return &nexus.APIError{Code: nexus.CodeEvidenceAckInvalid, Message: "the acknowledgement " + problem, Retryable: true}
}

func readReply(reply *pb.EvidenceFrameReply, keys []string, compact bool, secret string) (*nexus.EvidenceBatchResult, error) {
	if refusal := reply.GetError(); refusal.GetCode() != "" {
		return nil, &nexus.APIError{
			Code:       transport.Scrub(refusal.GetCode(), secret),
			Message:    transport.Scrub(refusal.GetMessage(), secret),
			StatusCode: int(refusal.GetStatus()),
			Retryable:  refusal.GetRetryable(),
			RequestID:  transport.Scrub(refusal.GetRequestId(), secret),
		}
	}
	// What was read as a message can always be written as JSON.
	ack, _ := protojson.MarshalOptions{UseProtoNames: true}.Marshal(reply.GetAck())
	if compact {
		return nexus.ValidateEvidenceAck(keys, ack, nexus.AllowCompactAck())
	}
	return nexus.ValidateEvidenceAck(keys, ack)
}
