// Package providers lists the providers. To add one, give it a folder here and a line in the list.
package providers

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers/anthropic"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers/openai"
)

// Paths has every known path. The first that fits decides.
var Paths = slices.Concat(
	openai.Paths,
	anthropic.Paths,
	// Gemini, Vertex and Bedrock.
	[]modelapi.Path{
		{Ending: `:(?:generateContent|streamGenerateContent|rawPredict|streamRawPredict)`, IsUnreadable: true},
		{Ending: `/model/[^/]+/(?:invoke|invoke-with-response-stream|converse|converse-stream)`, IsUnreadable: true},
	},
)

var endings = func() (all []*regexp.Regexp) {
	for _, path := range Paths {
		all = append(all, regexp.MustCompile(path.Ending+`/?$`))
	}
	return all
}()

// Find knows a request by the end of its path, whatever the host, and gives the model if that names one.
func Find(request *http.Request) (_ modelapi.Path, model string) {
	escaped := request.URL.EscapedPath()
	for at, path := range Paths {
		if cmp.Or(path.Method, http.MethodPost) != cmp.Or(request.Method, http.MethodGet) ||
			path.Upgrade != "" && !strings.EqualFold(path.Upgrade, request.Header.Get("Upgrade")) {
			continue
		}
		if match := endings[at].FindStringSubmatch(escaped); match != nil {
			return path, strings.Join(match[1:], "")
		}
	}
	return modelapi.Path{}, ""
}
