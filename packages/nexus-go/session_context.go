package nexus

import (
	"context"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/recording"
)

// ContextWithSession gives a context whose model calls the package capture records into the
// session. A nil session hides any that ctx has. But a context that has a tape's session keeps it,
// so that an application under test cannot leave the tape by opening its own.
func ContextWithSession(ctx context.Context, session *Session) context.Context {
	if recording.TapeFrom(ctx) != nil && (session == nil || session.trace.recorder.tape == nil) {
		return ctx
	}
	if session == nil {
		return recording.With(ctx, nil)
	}
	session.trace.recorder.expectTap(ctx)
	return recording.With(ctx, (*tapSession)(session))
}

// SessionFromContext gives the session of [ContextWithSession], or nil.
func SessionFromContext(ctx context.Context) *Session {
	session, _ := recording.From(ctx).(*tapSession)
	return (*Session)(session)
}

// tapSession is a Session with the methods of [recording.Session], which are not public.
type tapSession Session

func (s *tapSession) OperationID() string { return s.trace.lane.OperationID }

func (s *tapSession) Tape() recording.Tape { return s.trace.recorder.tape }

func (s *tapSession) Play(tape recording.Tape) { s.trace.recorder.tape = tape }

func (s *tapSession) Run() string { return s.run }

func (s *tapSession) MaxBodyBytes() int { return bodyLimits[s.trace.recorder.capture] }

func (s *tapSession) Redact(kind aievent.Kind, payload string) recording.Body {
	r := s.trace.recorder
	return r.applyHook(r.redact, "redact", payload, (*Session)(s).redactInfo(kind))
}

func (s *tapSession) RedactCall(kind aievent.Kind, body string) recording.Body {
	kept := s.trace.recorder.applyCaptureToCall(body, (*Session)(s).redactInfo(kind))
	kept.Text = s.trace.recorder.secrets.Mask(s.trace.sessionID, kept.Text)
	return kept
}

func (s *tapSession) Exposed(secrets []string, message string) {
	s.trace.recorder.secrets.Add(s.trace.sessionID, secrets, message)
}

func (s *tapSession) Remember(change func(*conversations.Conversation)) {
	(*Session)(s).remember(change)
}

func (s *tapSession) Write(left <-chan struct{}, events []recording.Event, done func(faults []error)) {
	if s.invalid != nil {
		s.trace.recorder.dropped.Add(int64(len(events)))
		done([]error{s.invalid})
		return
	}
	for at := range events {
		if events[at].Kind == aievent.ModelRequested {
			s.trace.recorder.tapWatch.isSettled.Store(true)
		}
		(*Session)(s).nameAgent(&events[at].AI)
	}
	s.trace.storeSoon(left, events, done)
}

func (s *tapSession) AtClose(end func()) (release func()) { return s.trace.recorder.open.add(end) }

func (s *tapSession) Report(fault error) {
	s.trace.recorder.report(asAPIError(fault, CodeCaptureUnsupported))
}
