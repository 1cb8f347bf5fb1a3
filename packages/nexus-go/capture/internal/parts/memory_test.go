package parts_test

import (
	"strings"
	"testing"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/parts"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/ambient"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

func TestNoChainOfReferencesIsOverAnHourOld(t *testing.T) {
	var memory parts.Memory
	var refers []bool
	request := `{"system":"` + strings.Repeat("Be brief. ", 30) + `"}`
	for _, minute := range []time.Duration{0, 30, 59, 60, 90} {
		encoded := memory.Encode("api", request, time.Unix(0, 0).Add(minute*time.Minute))
		memory.Remember(encoded, "op", ambient.Event{Kind: aievent.ModelRequested, SpanID: "span", Body: ambient.Body{Text: encoded.Text}})
		refers = append(refers, strings.Contains(encoded.Text, `"refs"`))
	}
	nt.Equal(t, refers, []bool{false, true, true, false, true})
}
