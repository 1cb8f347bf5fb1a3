package conversations

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

const (
	// Masked stands in the place of a secret.
	Masked = "[masked]"
	// minSecretBytes keeps a short value, such as the key "test", from masking ordinary words.
	minSecretBytes = 8
	// A value under minUnquotedBytes that no error was seen to quote, such as an API's version, may be anyone's text.
	minUnquotedBytes = 16
	// maxSecrets is more than one request carries.
	maxSecrets = 64
	// maxExposedSessions is more than go on at once after a failure.
	maxExposedSessions = 4096
)

var jsonString = regexp.MustCompile(`"[^"\\]*(?:\\.[^"\\]*)*"`)

// bare gives the secrets that count, longest first.
func bare(secrets []string) (kept []string) {
	for _, secret := range secrets {
		if secret = strings.TrimPrefix(strings.TrimPrefix(secret, "Bearer "), "Basic "); len(secret) >= minSecretBytes {
			kept = append(kept, secret)
		}
	}
	slices.SortStableFunc(kept, func(a, b string) int { return len(b) - len(a) })
	return kept
}

// MaskSecrets is for a provider's error, which may quote the request or the key that it refused.
func MaskSecrets(message string, secrets []string) string {
	for _, secret := range bare(secrets) {
		message = strings.ReplaceAll(message, secret, Masked)
	}
	return message
}

func isInJSON(secret, text string) bool {
	quoted := jsontree.Encode(secret)
	return strings.Contains(text, quoted[1:len(quoted)-1])
}

// newestFirst gives at most maxSecrets, each once.
func newestFirst(added, earlier []string) (all []string) {
	for _, secret := range slices.Concat(added, earlier) {
		if len(all) < maxSecrets && !slices.Contains(all, secret) {
			all = append(all, secret)
		}
	}
	return all
}

// ExposedSecrets has the secrets of the calls that have failed, by session ID. The application gets
// such an error too, and may pass it on: as a tool's failure, or to a model. The zero value is ready
// for concurrent use.
type ExposedSecrets struct {
	mu        sync.RWMutex
	bySession map[string][]string
	// sessions has the oldest first.
	sessions []string
	// quoted has the secrets that an error quoted, in any session.
	quoted []string
}

// Add takes the secrets of a call that failed with this message.
func (e *ExposedSecrets) Add(sessionID string, secrets []string, message string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	var quoted, long []string
	for _, secret := range bare(secrets) {
		// It must not keep a whole request in memory.
		if secret = strings.Clone(secret); strings.Contains(message, secret) {
			quoted = append(quoted, secret)
		} else if len(secret) >= minUnquotedBytes {
			long = append(long, secret)
		}
	}
	e.quoted = newestFirst(quoted, e.quoted)
	e.expose(sessionID, append(quoted, long...))
}

// AddPassedOn takes a tool's failure, which may be the error of a sub-agent that has a session of its own.
func (e *ExposedSecrets) AddPassedOn(sessionID, failureJSON string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.expose(sessionID, slices.DeleteFunc(slices.Clone(e.quoted), func(secret string) bool { return !isInJSON(secret, failureJSON) }))
}

func (e *ExposedSecrets) expose(sessionID string, secrets []string) {
	if len(secrets) == 0 {
		return
	}
	earlier, isKnown := e.bySession[sessionID]
	if e.bySession == nil {
		e.bySession = map[string][]string{}
	}
	e.bySession[sessionID] = newestFirst(secrets, earlier)
	if !isKnown {
		e.sessions = append(e.sessions, sessionID)
	}
	if len(e.sessions) > maxExposedSessions {
		delete(e.bySession, e.sessions[0])
		e.sessions = e.sessions[1:]
	}
}

// Mask takes JSON. Only the strings that change are written again.
func (e *ExposedSecrets) Mask(sessionID, text string) string {
	e.mu.RLock()
	secrets := e.bySession[sessionID]
	e.mu.RUnlock()
	isIn := func(part string) bool {
		return slices.ContainsFunc(secrets, func(secret string) bool { return isInJSON(secret, part) })
	}
	if !isIn(text) {
		return text
	}
	return jsonString.ReplaceAllStringFunc(text, func(quoted string) string {
		if !isIn(quoted) {
			return quoted
		}
		value, _ := jsontree.Parse(quoted)
		plain, _ := value.(string)
		return jsontree.Encode(MaskSecrets(plain, secrets))
	})
}
