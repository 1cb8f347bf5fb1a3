package parts

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

const masked = "[masked]"

// minSecretBytes keeps a short value, such as the key "test", from masking ordinary words.
const minSecretBytes = 8

// Body is a request or reply with its credentials masked.
type Body struct {
	Value *jsontree.Object
	// Text is as it was written, but for the parts that held a credential.
	Text string
	// Secrets are the strings that were masked.
	Secrets []string
}

// Read gives nil unless text is a JSON object.
func Read(text string) *Body {
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\ufffd")
	}
	body := &Body{Value: jsontree.ParseObject(text), Text: text}
	if body.Value == nil {
		return nil
	}
	var m masker
	for name, value := range body.Value.All() {
		m.field(name, value)
	}
	// The parsed value shows only the last field of a name, and an earlier one may hold a secret.
	if m.hasMasked || len(jsontree.Split(text)) > body.Value.Len() {
		body.Text = joinFields(maskParts(splitFields(text)))
	}
	body.Secrets = m.secrets
	return body
}

func maskParts(fields []field) []field {
	for at, f := range fields {
		if !f.isList() {
			fields[at].Text = maskPart(f.Text, func(m *masker, value any) { m.field(f.Name, value) })
		}
		for at, item := range f.items {
			f.items[at] = maskPart(item, func(m *masker, value any) { m.field(f.Name, []any{value}) })
		}
	}
	return fields
}

func maskPart(text string, mask func(*masker, any)) string {
	var m masker
	value, _ := jsontree.Parse(text)
	if mask(&m, value); m.hasMasked {
		return jsontree.Encode(value)
	}
	return text
}

// masker changes values in place.
type masker struct {
	hasMasked bool
	secrets   []string
}

func (m *masker) field(name string, value any) {
	items, _ := value.([]any)
	switch name {
	case "tools", "mcp_servers":
		for _, server := range items {
			m.server(jsontree.AsObject(server))
		}
	case "input", "output":
		for _, item := range items {
			m.field("tools", jsontree.AsObject(item).Get("tools"))
		}
	case "data_sources":
		jsontree.Walk(value, func(value any, _ func(any)) { m.hide(jsontree.AsObject(value), "authentication") })
	}
}

func (m *masker) server(server *jsontree.Object) {
	for ; server != nil; server = server.Object("args") {
		m.hide(server, "authorization", "authorization_token", "headers")
	}
}

func (m *masker) hide(object *jsontree.Object, keys ...string) {
	for _, key := range keys {
		if object.Get(key) == nil {
			continue
		}
		jsontree.Walk(object.Get(key), func(value any, _ func(any)) {
			if secret, isText := value.(string); isText {
				m.secrets = append(m.secrets, strings.Clone(secret))
			}
		})
		object.Set(key, masked)
		m.hasMasked = true
	}
}

// MaskSecrets is for a provider's error, which may quote the request or the key that it refused.
func MaskSecrets(message string, secrets []string) string {
	var bare []string
	for _, secret := range secrets {
		if secret = strings.TrimPrefix(secret, "Bearer "); len(secret) >= minSecretBytes {
			bare = append(bare, secret)
		}
	}
	slices.SortStableFunc(bare, func(a, b string) int { return len(b) - len(a) })
	for _, secret := range bare {
		message = strings.ReplaceAll(message, secret, masked)
	}
	return message
}
