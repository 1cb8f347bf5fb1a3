package conformance

import nexus "github.com/rainlib/nexus/packages/nexus-go"

func runBatchKey(in struct {
	OperationID text `json:"operation_id"`
	Keys        []text
}) (any, error) {
	key, err := nexus.EvidenceBatchKey(string(in.OperationID), plain(in.Keys))
	return object{"key": key}, err
}
