package parts_test

import (
	"strings"
	"testing"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/parts"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

func TestNoChainOfReferencesIsOverAnHourOld(t *testing.T) {
	var sources parts.Sources
	var refers []bool
	request := `{"system":"` + strings.Repeat("Be brief. ", 30) + `"}`
	for _, minute := range []time.Duration{0, 30, 59, 60, 90} {
		encoded := sources.Encode("api", request, "", time.Unix(0, 0).Add(minute*time.Minute))
		sources.Remember(encoded, true, "op", "span", encoded.Text)
		refers = append(refers, strings.Contains(encoded.Text, `"refs"`))
	}
	nt.Equal(t, refers, []bool{false, true, true, false, true})
}
