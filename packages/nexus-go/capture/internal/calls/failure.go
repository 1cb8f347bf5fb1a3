package calls

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

const providerError, connectionError = "ProviderError", "ConnectionError"

// maxErrorCodePoints is enough for any explanation, and less than a proxy's whole error page.
const maxErrorCodePoints = 2000

// Failure is the error of a model.failed event.
type Failure struct {
	Name, Message string
	// Code is a string, a number or nil.
	Code   any
	Status int
	// Type, Param and RequestID are what else a client makes its error of, so that a tape can give the same one.
	Type, Param, RequestID string
}

// ReportedFailure gives the failure that a frame or a reply tells of, or nil.
func ReportedFailure(api *modelapi.API, body *jsontree.Object) *Failure {
	if body.Text("type") != "error" && body.Get("error") == nil {
		if api.FailingPart == nil {
			return nil
		}
		if body = api.FailingPart(body); body == nil {
			return nil
		}
	}
	return ProviderFailure(jsontree.Encode(body), 0)
}

// ProviderFailure reads an error status, or an error in a frame or a reply. The status is then 0.
func ProviderFailure(text string, status int) *Failure {
	text = strings.ToValidUTF8(text, "\ufffd")
	// Where Google would have streamed a JSON list, its error stands in one.
	body := jsontree.ParseObject(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "["), "]"))
	details := cmp.Or(body.Object("error"), body)
	message := cmp.Or(details.Text("message"), details.Text("Message"), body.Text("error"), text, "HTTP "+strconv.Itoa(status))
	failure := &Failure{Name: providerError, Message: message, Status: status, Param: details.Text("param"), RequestID: body.Text("request_id")}
	for _, name := range []string{"type", "code"} {
		switch code := details.Get(name); code.(type) {
		case string, jsontree.Number:
			failure.Code = code
			if name == "code" && details != body {
				failure.Type = details.Text("type")
			}
		}
	}
	return failure
}

// ConnectionFailure is for no reply, or a broken one.
func ConnectionFailure(err error) *Failure {
	return &Failure{Name: connectionError, Message: strings.ToValidUTF8(err.Error(), "\ufffd")}
}

func (f *Failure) event(model string, secrets []string) modelapi.Event {
	masked := func(text string) any {
		return aievent.UnlessEmpty(fmt.Sprintf("%.*s", maxErrorCodePoints, conversations.MaskSecrets(text, secrets)))
	}
	described := jsontree.Of("name", f.Name, "message", jsontree.First(masked(f.Message), "")).SetGiven("code", f.Code)
	if code, isText := f.Code.(string); isText {
		described.Set("code", conversations.MaskSecrets(code, secrets))
	}
	if f.Status != 0 {
		described.Set("status", jsontree.Int(f.Status))
	}
	described.SetGiven("type", masked(f.Type)).SetGiven("param", masked(f.Param)).SetGiven("request_id", masked(f.RequestID))
	return modelapi.Event{Kind: aievent.ModelFailed, Payload: aievent.Failure(described, model)}
}
