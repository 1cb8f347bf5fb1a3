package apis

import (
	"net/http"
	"regexp"
	"strings"
)

// Route is what a request's method and path say of it. The zero value is no model call.
type Route struct {
	// API is set for a model call that can be read.
	API *API
	// Model is set if the path names it.
	Model string
	// IsAmbiguous tells that other services have this path too, so the body must confirm it.
	IsAmbiguous bool
	// IsLook marks a look at a background response.
	IsLook       bool
	IsUnreadable bool
}

var (
	retrievePath   = regexp.MustCompile(`/responses/[^/]+$`)
	cancelPath     = regexp.MustCompile(`/responses/[^/]+/cancel$`)
	lookalikePath  = regexp.MustCompile(`/threads/[^/]+/messages$|/count-tokens:rawPredict$`)
	vertexPath     = regexp.MustCompile(`/publishers/anthropic/models/([^/]+):(?:rawPredict|streamRawPredict)$`)
	unreadablePath = regexp.MustCompile(`(/completions|/v1/complete|:(generateContent|streamGenerateContent|rawPredict|streamRawPredict)|/model/[^/]+/(invoke|invoke-with-response-stream|converse|converse-stream))$`)
)

// FindRoute knows a model call by the end of its escaped path, whatever the host.
func FindRoute(method, path string) Route {
	switch path = strings.TrimSuffix(path, "/"); {
	case method == http.MethodGet:
		return Route{IsLook: retrievePath.MatchString(path)}
	case method != http.MethodPost:
		return Route{}
	case strings.HasSuffix(path, "/chat/completions"):
		return Route{API: OpenAIChat}
	case strings.HasSuffix(path, "/responses"):
		return Route{API: OpenAIResponses}
	case cancelPath.MatchString(path):
		return Route{IsLook: true}
	case lookalikePath.MatchString(path):
		return Route{}
	case strings.HasSuffix(path, "/messages"):
		return Route{API: AnthropicMessages, IsAmbiguous: true}
	}
	if match := vertexPath.FindStringSubmatch(path); match != nil {
		return Route{API: AnthropicMessages, Model: match[1]}
	}
	return Route{IsUnreadable: unreadablePath.MatchString(path)}
}
