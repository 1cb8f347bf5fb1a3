package protocol_test

import (
	"regexp"
	"testing"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

func FuzzTimestamp(f *testing.F) {
	// The pattern rules out what time.Parse takes and the contract does not; time.Parse knows the calendar.
	grammar := regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$`)
	for _, seed := range []string{"2024-02-29T23:59:59.123456789+23:59", "2100-02-29T00:00:00Z", "0000-01-01T00:00:00Z", "2024-01-01T1:00:00Z", "2024-01-01T01:00:00,5Z", "2024-01-01T01:00:00+24:00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		moment, err := time.Parse(time.RFC3339, text)
		if want := err == nil && grammar.MatchString(text) && moment.Year() > 0; protocol.IsTimestamp(text) != want {
			t.Fatalf("%q: want %v", text, want)
		}
	})
}
