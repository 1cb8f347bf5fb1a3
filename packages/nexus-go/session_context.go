package nexus

import (
	"context"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/ambient"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
)

// ContextWithSession gives a context whose model calls the package capture records into the
// session. A nil session hides any that ctx has.
func ContextWithSession(ctx context.Context, session *Session) context.Context {
	if session == nil {
		return ambient.With(ctx, nil)
	}
	return ambient.With(ctx, (*tapSession)(session))
}

// SessionFromContext gives the session of [ContextWithSession], or nil.
func SessionFromContext(ctx context.Context) *Session {
	session, _ := ambient.From(ctx).(*tapSession)
	return (*Session)(session)
}

// tapSession is a Session with the methods of [ambient.Session], which are not public.
type tapSession Session

func (s *tapSession) OperationID() string { return s.trace.lane.OperationID }

func (s *tapSession) MaxBodyBytes() int {
	maxBytes, _ := s.trace.recorder.capture.maxBodyBytes()
	return maxBytes
}

func (s *tapSession) Redact(kind aievent.Kind, payload string) ambient.Body {
	r := s.trace.recorder
	return r.applyHook(r.redact, "redact", payload, (*Session)(s).redactInfo(kind))
}

func (s *tapSession) RedactCall(kind aievent.Kind, body string) ambient.Body {
	return s.trace.recorder.applyCaptureToCall(body, (*Session)(s).redactInfo(kind))
}

func (s *tapSession) Remember(change func(*conversations.Conversation)) {
	(*Session)(s).remember(change)
}

func (s *tapSession) Write(events []ambient.Event, done func(faults []error)) {
	if s.invalid != nil {
		s.trace.recorder.refused.Add(int64(len(events)))
		done([]error{s.invalid})
		return
	}
	for at := range events {
		events[at].AI.Agent, events[at].AI.ParentCall = s.agent, s.parentCall
	}
	s.trace.storeSoon(events, done)
}

func (s *tapSession) Report(fault error) {
	s.trace.recorder.report(asAPIError(fault, CodeCaptureUnsupported))
}
