// Package providers lists the providers. To add one, give it a folder here and a line in the list.
package providers

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers/anthropic"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers/bedrock"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers/gemini"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers/openai"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers/plain"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

var all = []modelapi.Provider{
	openai.Provider,
	anthropic.Provider,
	gemini.Provider,
	bedrock.Provider,
	plain.Provider,
}

// Paths has every known path. The first that fits decides.
var Paths = func() (paths []modelapi.Path) {
	for _, provider := range all {
		paths = append(paths, provider.Paths...)
	}
	return paths
}()

var endings = func() (patterns []*regexp.Regexp) {
	for _, path := range Paths {
		patterns = append(patterns, regexp.MustCompile(path.Ending+`/?$`))
	}
	return patterns
}()

// Endpoint gives the end of a path that names the model, and whether it streams, which the body then does not.
func Endpoint(request *http.Request, model string) string {
	path := strings.TrimSuffix(request.URL.Path, "/")
	endpoint := "/" + model + path[max(0, strings.LastIndexAny(path, ":/")):]
	if model == "" || !strings.HasSuffix(path, endpoint) {
		return ""
	}
	return endpoint
}

// Find knows a request by the end of its path, whatever the host, and gives the model if that
// names one, or the headers of the AI SDK's gateway do.
func Find(request *http.Request) (_ modelapi.Path, model string) {
	escaped := request.URL.EscapedPath()
	for at, path := range Paths {
		if cmp.Or(path.Method, http.MethodPost) != cmp.Or(request.Method, http.MethodGet) ||
			path.Upgrade != "" && !strings.EqualFold(path.Upgrade, request.Header.Get("Upgrade")) {
			continue
		}
		if match := endings[at].FindStringSubmatch(escaped); match != nil {
			model = strings.Join(match[1:], "")
			decoded, _ := url.PathUnescape(model)
			return path, cmp.Or(decoded, model, request.Header.Get("Ai-Language-Model-Id"), request.Header.Get("Ai-Model-Id"))
		}
	}
	return modelapi.Path{}, ""
}

// ErrorCode gives the name of an error, if the headers of its reply have one.
func ErrorCode(header http.Header) string {
	for _, provider := range all {
		if code, _, _ := strings.Cut(header.Get(provider.ErrorHeader), ":"); code != "" {
			return code
		}
	}
	return ""
}

// hosts has, by who runs them, how the names of the known hosts end. The keys are those of price lists.
var hosts = map[string]*regexp.Regexp{
	"openai":     regexp.MustCompile(`\.api\.openai\.com$`),
	"azure":      regexp.MustCompile(`\.(?:openai|cognitiveservices|services\.ai)\.azure\.com$`),
	"anthropic":  regexp.MustCompile(`\.api\.anthropic\.com$`),
	"google":     regexp.MustCompile(`[.-](?:generativelanguage|aiplatform)\.googleapis\.com$`),
	"aws":        regexp.MustCompile(`\.bedrock-runtime(?:-fips)?\.[^.]+\.(?:vpce\.)?amazonaws\.com$`),
	"openrouter": regexp.MustCompile(`\.openrouter\.ai$`),
	"groq":       regexp.MustCompile(`\.api\.groq\.com$`),
	"mistral":    regexp.MustCompile(`\.api\.mistral\.ai$`),
	"deepseek":   regexp.MustCompile(`\.api\.deepseek\.com$`),
	"x-ai":       regexp.MustCompile(`\.api\.x\.ai$`),
	"together":   regexp.MustCompile(`\.api\.together\.(?:xyz|ai)$`),
	"fireworks":  regexp.MustCompile(`\.api\.fireworks\.ai$`),
	"cerebras":   regexp.MustCompile(`\.api\.cerebras\.ai$`),
}

// OfHost gives who runs a host, if it is a known one.
func OfHost(name string) string {
	name = "." + strings.ToLower(name)
	for provider, ending := range hosts {
		if ending.MatchString(name) {
			return provider
		}
	}
	return ""
}

// Summarize gives a reply's model, finish and tokens, with one meaning for every provider.
func Summarize(api *modelapi.API, reply *jsontree.Object) (ai aievent.Attribute) {
	model, word, usage := api.Summarize(reply)
	ai = readUsage(usage)
	for _, provider := range all {
		ai.Finish = cmp.Or(ai.Finish, provider.FinishWords[word])
	}
	ai.Model = model
	return ai
}

func countsOf(ai *aievent.Attribute) []**int64 {
	return []**int64{&ai.InputTokens, &ai.CachedTokens, &ai.CacheWriteTokens, &ai.OutputTokens, &ai.ReasoningTokens}
}

// readUsage makes input and output come to what is billed. A count that any pass has is the sum over the passes.
func readUsage(usage *jsontree.Object) aievent.Attribute {
	whole, sums := readPass(usage), map[int]int64{}
	for _, provider := range all {
		for _, each := range modelapi.ObjectsIn(usage.List(provider.Passes)) {
			pass := readPass(each)
			for at, count := range countsOf(&pass) {
				if *count != nil {
					sums[at] += **count
				}
			}
		}
	}
	for at, sum := range sums {
		*countsOf(&whole)[at] = &sum
	}
	return whole
}

func readPass(usage *jsontree.Object) (ai aievent.Attribute) {
	var total *int64
	for _, provider := range all {
		provider.ReadUsage(usage, &ai)
		total = cmp.Or(total, usage.Count(provider.Total))
	}
	// Some hosts count reasoning apart, so that only their total holds it.
	if total != nil && ai.InputTokens != nil && ai.OutputTokens != nil {
		*ai.OutputTokens = max(*ai.OutputTokens, *total-*ai.InputTokens)
	}
	return ai
}
