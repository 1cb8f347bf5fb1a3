package nexus

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// An AgentOption configures [Session.Agent].
type AgentOption func(*agentSettings)

type agentSettings struct{ parentCall string }

// WithParentCallID nests an agent's work under the tool call that started it. Inside
// [Session.Tool], give it the ID that your function got, which tells calls with equal IDs apart.
func WithParentCallID(id string) AgentOption { return func(s *agentSettings) { s.parentCall = id } }

// Agent gives a handle on the same trace for one run of a sub-agent. If the name is not
// a valid identifier, every method of the handle returns that error.
func (s *Session) Agent(name string, options ...AgentOption) *Session {
	if s == nil {
		return nil
	}
	var settings agentSettings
	for _, option := range options {
		option(&settings)
	}
	agent := &Session{trace: s.trace, agent: name, run: protocol.RandomHex(8), invalid: s.invalid}
	// The ID comes from a model, so a bad one costs the nesting and no more.
	if protocol.IsShortString(settings.parentCall) {
		agent.parentCall = settings.parentCall
		s.remember(func(c *conversations.Conversation) {
			agent.parent = c.Tools.Parent(conversations.ToolCall{ID: settings.parentCall, Run: s.run})
		})
	}
	if !protocol.IsIdentifier(name) {
		agent.invalid = refuseEvent(ReasonIdentifier, "/name", protocol.TextRule(protocol.MaxIdentifierBytes))
	}
	return agent
}

const sessionHeader = "Nexus-Session"

// The version, and then the session, the customer, the agent and the parent call. The second
// version adds the run and the parent.
var sessionHeaderForm = regexp.MustCompile(`^(1(;[!-:<-~]*){4}|2(;[!-:<-~]*){6})$`)

// asURIComponent turns the output of url.QueryEscape into that of JavaScript's encodeURIComponent.
var asURIComponent = strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*")

// Headers gives the one header with which another of your services records into this session,
// through [Recorder.SessionFromHeaders]. A handle that cannot record gives none.
func (s *Session) Headers() http.Header {
	if s == nil || s.invalid != nil {
		return http.Header{}
	}
	value, fields := "1", []string{s.trace.sessionID, s.trace.lane.CustomerAccountID, s.agent, s.parentCall}
	if s.agent != "" {
		value, fields = "2", append(fields, s.run, s.parent)
	}
	for _, field := range fields {
		value += ";" + asURIComponent.Replace(url.QueryEscape(field))
	}
	return http.Header{sessionHeader: {value}}
}

// SessionFromHeaders gives a new trace of the session that [Session.Headers] named, or nil if the
// header is missing or malformed. Its sender chooses the session and the customer, so accept it
// only from your own services.
func (r *Recorder) SessionFromHeaders(headers http.Header) *Session {
	var values []string
	for name, given := range headers {
		if strings.EqualFold(name, sessionHeader) {
			values = append(values, given...)
		}
	}
	if len(values) != 1 || !sessionHeaderForm.MatchString(values[0]) {
		return nil
	}
	fields := strings.Split(values[0]+";;", ";")
	for at := range fields {
		var err error
		if fields[at], err = url.PathUnescape(fields[at]); err != nil {
			return nil
		}
	}
	sessionID, customer, agent, links := fields[1], fields[2], fields[3], fields[4:7]
	session := r.Session(sessionID, WithCustomerAccountID(customer))
	isBad := func(link string) bool { return link != "" && !protocol.IsShortString(link) }
	if !protocol.IsIdentifier(sessionID) || session.invalid != nil || slices.ContainsFunc(links, isBad) {
		return nil
	}
	if agent == "" && cmp.Or(links...) == "" {
		return session
	}
	if !protocol.IsIdentifier(agent) {
		return nil
	}
	// A header that names no run of its agent starts one.
	session.agent, session.parentCall, session.run, session.parent = agent, links[0], cmp.Or(links[1], protocol.RandomHex(8)), links[2]
	return session
}
