// Package providers lists the providers. To add one, give it a folder here and a line in the list.
package providers

import (
	"cmp"
	"net/http"
	"regexp"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers/anthropic"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers/openai"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

var all = []modelapi.Provider{
	openai.Provider,
	anthropic.Provider,
}

// unreadable has the paths of Gemini, Vertex and Bedrock.
var unreadable = []modelapi.Path{
	{Ending: `:(?:generateContent|streamGenerateContent|rawPredict|streamRawPredict)`, IsUnreadable: true},
	{Ending: `/model/[^/]+/(?:invoke|invoke-with-response-stream|converse|converse-stream)`, IsUnreadable: true},
}

// Paths has every known path. The first that fits decides.
var Paths = func() (paths []modelapi.Path) {
	for _, provider := range all {
		paths = append(paths, provider.Paths...)
	}
	return append(paths, unreadable...)
}()

var endings = func() (patterns []*regexp.Regexp) {
	for _, path := range Paths {
		patterns = append(patterns, regexp.MustCompile(path.Ending+`/?$`))
	}
	return patterns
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

// Summarize gives a reply's model, finish and tokens, with one meaning for every provider.
func Summarize(api *modelapi.API, reply *jsontree.Object) (ai aievent.Attribute) {
	model, word, usage := api.Summarize(reply)
	for _, provider := range all {
		ai.Finish = cmp.Or(ai.Finish, provider.FinishWords[word])
		provider.ReadUsage(usage, &ai)
	}
	ai.Model = model
	return ai
}
