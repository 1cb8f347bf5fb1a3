package capture_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
	"github.com/rainlib/nexus/packages/nexus-go/nexustest"
)

// planted gives text with a marker of its own for each "§".
func planted(text, kind string) string {
	for n := 0; strings.Contains(text, "§"); n++ {
		text = strings.Replace(text, "§", fmt.Sprintf("PLANTED-%s-%016d", kind, n), 1)
	}
	return text
}

func TestNoCredentialReachesTheSpool(t *testing.T) {
	settings := `"headers":{"X-Own":"§"},"network_policy":{"domain_secrets":[{"value":"§"}]},"server_url":"https://u:§@h.test/§/mcp?k=§"`
	for name := range strings.FieldsSeq(`authorization authentication api_key api_key_string access_key secret_key private_key authorization_token
		auth_token access_token bearer_token id_token refresh_token session_token client_secret password credentials connection_string byok X-Api-Key`) {
		settings += `,"` + name + `":"§"`
	}
	tools := `"tools":[{` + settings + `}]`
	body := planted(`{"model":"m",`+settings+`,`+tools+`,"mcp_servers":[{`+settings+`}],"messages":[{"role":"user","content":"Hi.",`+tools+`}],
		"input":[{"type":"configuration_update",`+tools+`}]}`, "body")
	query, header := planted("?key=§&sig=§", "query"), http.Header{}
	for name := range strings.FieldsSeq("Authorization Proxy-Authorization X-Api-Key Api-Key X-Goog-Api-Key X-Amz-Security-Token Cookie X-Client-Secret X-Signature") {
		header.Set(name, planted("Bearer §", name))
	}
	markers := regexp.MustCompile(`PLANTED[\w-]+`).FindAllString(fmt.Sprint(body, query, header), -1)
	// A message is cut short, so each error quotes a few.
	var quotes []string
	for at := 0; at < len(markers); at += 20 {
		quotes = append(quotes, strings.Join(markers[at:min(at+20, len(markers))], " "))
	}
	recorder := nexustest.NewRecorder(t)
	for _, path := range []string{"/chat/completions", "/responses", "/messages"} {
		providers := []provider{
			replying(http.StatusOK, strings.NewReader(`{`+planted(tools, "reply")+`}`)),
			streaming(strings.NewReader(planted(`data: {"type":"message_start",`+tools+`,"response":{`+tools+`},"message":{`+tools+`}}`, "stream"))),
		}
		for _, quote := range quotes {
			failure := `{"error":{"message":"` + quote + `","code":"` + quote + `"}}`
			providers = append(providers, replying(http.StatusUnauthorized, strings.NewReader(failure)), replying(http.StatusOK, strings.NewReader(failure)),
				streaming(strings.NewReader("data: "+failure)), func(*http.Request) (*http.Response, error) { return nil, errors.New(quote) })
		}
		for _, answer := range providers {
			ctx := nexus.ContextWithSession(t.Context(), recorder.Session("s"))
			request := nt.Must(http.NewRequestWithContext(ctx, http.MethodPost, "https://provider.test"+path+query, strings.NewReader(body)))
			request.Header = header
			if response, err := capture.Transport(answer).RoundTrip(request); err == nil {
				readAll(response)
			}
		}
	}
	nt.Equal(t, strings.Count(outline(recorder), "model.requested"), 3*(2+4*len(quotes)))
	for _, event := range recorder.Events() {
		if text := fmt.Sprint(event.Span); strings.Contains(text, "PLANTED") {
			t.Fatalf("%s holds a credential: %.200s", event.Type, text[strings.Index(text, "PLANTED"):])
		}
	}
}

func TestAHookFindsCharactersThatTheRequestEscaped(t *testing.T) {
	hide := func(body json.RawMessage, _ nexus.RedactInfo) (json.RawMessage, error) {
		return bytes.ReplaceAll(body, []byte("Åsa & Bo"), []byte("[names]")), nil
	}
	recorder := nexustest.NewRecorder(t, nexus.WithRedact(hide), nexus.WithRedactCall(hide))
	session, escaped := recorder.Session("s"), `\u00c5sa \u0026 Bo`
	body := strings.NewReader(strings.Replace(question, "ferry", escaped, 1))
	readAll(nt.Must(capture.Transport(answering).RoundTrip(chatRequest(t.Context(), session, body))))
	nt.Must(session.Record(nexus.Event{Type: "note", Schema: "note.v1", Payload: json.RawMessage(`"` + escaped + `"`)}))
	nt.Must(session.Record(nexus.Event{Type: "note", Schema: "note.v1", Payload: json.RawMessage(`"\u00c5"`)}))
	events := recorder.Events()
	for _, at := range []int{0, 1, 4} {
		nt.Equal(t, bytes.Contains(events[at].Payload, []byte("[names]")), true)
	}
	nt.Equal(t, string(events[5].Payload), `"\u00c5"`)
}
