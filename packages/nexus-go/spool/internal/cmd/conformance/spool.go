package main

import (
	"bytes"
	"cmp"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
	disk "github.com/rainlib/nexus/packages/nexus-go/spool"
)

type spoolInput struct {
	Stores   []string
	MaxBytes int64 `json:"max_bytes"`
	Steps    []spoolStep
}

type spoolStep struct {
	Do, By, Former, Operation, Customer, Lease, Sample string
	Destination                                        *string
	Adopt                                              bool
	Keys, Verdicts, Suffixes                           []text
	Text                                               text
	Limit                                              *int
	Limits                                             map[string]int
	MaxBytes                                           int `json:"max_bytes"`
	Ms                                                 int64
}

var vectorStart = time.UnixMilli(1_000_000_000_000)

var namedVerdicts = map[text]nexus.Verdict{
	"retire":    {Action: nexus.VerdictRetire},
	"duplicate": {Action: nexus.VerdictRetire, Duplicate: true},
	"release":   {Action: nexus.VerdictRelease},
	"reject":    {Action: nexus.VerdictReject, ErrorCode: "CODE"},
	"defer":     {Action: nexus.VerdictDefer, ErrorCode: "CODE"},
}

func runSpool(in spoolInput) object {
	var results []object
	for i, store := range in.Stores {
		played := playAll(store, in)
		if i > 0 && !reflect.DeepEqual(played, results) {
			panic(fmt.Sprintf("the stores differ: %v and %v", results, played))
		}
		results = played
	}
	return object{"results": results}
}

// stage is the spool objects of one vector, and their clock.
type stage struct {
	path   string
	now    time.Time
	spool  func(name string) nexus.Spool
	leases map[string]*nexus.Lease
	mark   int64
}

func playAll(store string, in spoolInput) []object {
	folder := must(os.MkdirTemp("", "nexus-vector-"))
	defer os.RemoveAll(folder)
	spools := map[string]nexus.Spool{}
	s := &stage{path: filepath.Join(folder, "spool.db"), now: vectorStart, leases: map[string]*nexus.Lease{}}
	s.spool = func(name string) nexus.Spool {
		if spools[name] == nil {
			spool := nexus.NewMemorySpool(nexus.WithMaxBytes(in.MaxBytes))
			if store == "disk" {
				spool = must(disk.Open(s.path, disk.WithMaxBytes(in.MaxBytes)))
			}
			spools[name] = spool
			spool.(interface{ UseClock(func() time.Time) }).UseClock(func() time.Time { return s.now })
		}
		return spools[name]
	}
	results := []object{}
	for _, step := range in.Steps {
		if result := s.play(step); result != nil {
			results = append(results, result)
		}
	}
	for _, spool := range spools {
		check(spool.Close())
	}
	return results
}

func (s *stage) play(step spoolStep) object {
	switch step.Do {
	case "clock":
		s.now = s.now.Add(time.Duration(step.Ms) * time.Millisecond)
	case "copy":
		check(os.WriteFile(s.path, must(os.ReadFile(testkit.RepoPath("conformance", "releases", step.Sample))), 0o600))
	case "sql":
		return object{"rows": runSQL(s.path, string(step.Text))}
	case "delete":
		for _, suffix := range step.Suffixes {
			check(os.Remove(s.path + string(suffix)))
		}
	case "search":
		log, _ := os.ReadFile(s.path + "-wal") // A missing log holds nothing.
		return object{"found": bytes.Contains(log, []byte(step.Text))}
	default:
		destination := "d"
		if step.Destination != nil {
			destination = *step.Destination
		}
		return s.playOn(s.spool(cmp.Or(step.By, "a")), destination, step)
	}
	return nil
}

func (s *stage) playOn(spool nexus.Spool, destination string, step spoolStep) object {
	step.Lease = cmp.Or(step.Lease, "l")
	switch step.Do {
	case "attach":
		check(spool.Attach(destination, step.Adopt))
	case "adopt_from":
		check(spool.AdoptFrom(destination, step.Former))
	case "append":
		refused := []string{}
		lane := nexus.Lane{Destination: destination, OperationID: cmp.Or(step.Operation, "op"), CustomerAccountID: step.Customer}
		for _, key := range plain(step.Keys) {
			if err := spool.Append(lane, nexus.SpoolRow{EventKey: key, Item: fmt.Appendf(nil, `{"event_key":"%s","span":"%s"}`, key, step.Text)}); err != nil {
				refused = append(refused, err.(*nexus.APIError).Code)
			}
		}
		return object{"refused": refused}
	case "claim":
		return s.claim(spool, destination, step)
	case "renew":
		check(spool.Renew(s.leases[step.Lease]))
	case "settle":
		var verdicts []nexus.Verdict
		for _, name := range step.Verdicts {
			verdicts = append(verdicts, namedVerdicts[name])
		}
		return object{"held": must(spool.Settle(s.leases[step.Lease], verdicts))}
	case "mark":
		s.mark = must(spool.Mark())
	case "has_pending":
		return object{"pending": must(spool.HasPending(destination, s.mark))}
	case "counts":
		found := must(spool.Counts(destination))
		counts := object{"pending": found.Pending, "foreign": found.Foreign}
		if !found.Oldest.IsZero() {
			counts["oldest_ms"] = found.Oldest.Sub(vectorStart).Milliseconds()
		}
		return counts
	case "collect":
		settled, rejected := must(spool.Collect(destination)), []object{}
		for _, row := range settled.Rejected {
			rejected = append(rejected, object{"operation": row.OperationID, "key": row.EventKey, "error_code": row.ErrorCode})
		}
		return object{"accepted": settled.Accepted, "duplicate": settled.Duplicate, "rejected": rejected}
	case "upkeep":
		codes := []string{}
		for _, warning := range must(spool.Upkeep()) {
			codes = append(codes, warning.Code)
		}
		return object{"warnings": codes}
	case "close":
		check(spool.Close())
	default:
		panic("unknown step " + step.Do)
	}
	return nil
}

func (s *stage) claim(spool nexus.Spool, destination string, step spoolStep) object {
	usualLimit := protocol.MaxBatchItems
	lease, err := spool.Claim(destination, func(operationID string) int {
		if limit, given := step.Limits[operationID]; given {
			return limit
		}
		return *cmp.Or(step.Limit, &usualLimit)
	}, cmp.Or(step.MaxBytes, protocol.MaxLeaseBytes))
	result, keys, damaged, siblings := object{}, []string{}, []string{}, []string{}
	if must(lease, err) != nil {
		s.leases[step.Lease], result["operation"], result["customer"] = lease, lease.OperationID, lease.CustomerAccountID
		for i, row := range lease.Rows {
			if keys = append(keys, row.EventKey); row.Item == nil {
				damaged = append(damaged, row.EventKey)
			}
			if lease.Siblings != nil && lease.Siblings[i] {
				siblings = append(siblings, row.EventKey)
			}
		}
	}
	result["keys"], result["damaged"], result["siblings"] = keys, damaged, siblings
	return result
}

// runSQL runs one statement on a connection of its own.
func runSQL(path, text string) [][]any {
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	rows, table := must(db.Query(text)), [][]any{}
	for rows.Next() {
		values, into := make([]any, len(must(rows.Columns()))), []any{}
		for i := range values {
			into = append(into, &values[i])
		}
		check(rows.Scan(into...))
		table = append(table, values)
	}
	return must(table, rows.Err())
}
