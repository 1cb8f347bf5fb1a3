package conformance

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

type members = map[string]json.RawMessage

type vectorFile struct {
	Kind     string
	Skip     struct{ Go string }
	Defaults members
	Cases    []struct {
		Name     string
		Skip     struct{ Go string }
		Input    members
		Expect   any
		ExpectIn struct{ Go any } `json:"expect_in"`
	}
}

func readJSON[T any](t *testing.T, name string) (value T) {
	if err := json.Unmarshal(must(os.ReadFile(testkit.RepoPath("conformance", name))), &value); err != nil {
		t.Fatal(name, err)
	}
	return value
}

// RunVectors runs each vector of the wanted kinds as a subtest.
func (d Driver) RunVectors(t *testing.T, isWanted func(kind string) bool) {
	index := readJSON[struct{ Files []string }](t, "index.json")
	if len(index.Files) == 0 {
		t.Fatal("the index lists no vectors")
	}
	for _, name := range index.Files {
		file := readJSON[vectorFile](t, name)
		if !isWanted(file.Kind) {
			continue
		}
		t.Run(strings.TrimSuffix(strings.TrimPrefix(name, "vectors/"), ".json"), func(t *testing.T) {
			t.Parallel()
			for _, vector := range file.Cases {
				t.Run(vector.Name, func(t *testing.T) {
					if reason := file.Skip.Go + vector.Skip.Go; reason != "" {
						t.Skip(reason)
					}
					input := members{}
					maps.Copy(input, file.Defaults)
					maps.Copy(input, vector.Input)
					result, err := d.Run(Case{file.Kind, must(json.Marshal(input))})
					if err != nil {
						t.Fatal(err)
					}
					var got any
					if err := json.Unmarshal(must(json.Marshal(result)), &got); err != nil {
						t.Fatal(err)
					}
					want := vector.Expect
					if vector.ExpectIn.Go != nil {
						want = vector.ExpectIn.Go
					}
					if miss := mismatch(want, got); miss != "" {
						t.Errorf("result%.600s", miss)
					}
				})
			}
		})
	}
}

// mismatch says where got departs from want, by the table in conformance/README.md.
func mismatch(want, got any) string {
	if expanded, isText := expand(want); isText {
		want = expanded
	}
	differs := func() string { return fmt.Sprintf(" is %.200v, want %.200v", got, want) }
	switch want := want.(type) {
	case map[string]any:
		if bounds, isRange := want["$between"].([]any); isRange {
			if number, ok := got.(float64); !ok || number < bounds[0].(float64) || number > bounds[1].(float64) {
				return differs()
			}
			return ""
		}
		got, ok := got.(map[string]any)
		if !ok {
			return differs()
		}
		for name, member := range want {
			if miss := mismatch(member, got[name]); miss != "" {
				return "." + name + miss
			}
		}
	case []any:
		got, ok := got.([]any)
		if !ok || len(got) != len(want) {
			return differs()
		}
		for i := range want {
			if miss := mismatch(want[i], got[i]); miss != "" {
				return fmt.Sprintf("[%d]%s", i, miss)
			}
		}
	default:
		if want != got {
			return differs()
		}
	}
	return ""
}
