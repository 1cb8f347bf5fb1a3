package spool

import (
	"encoding/json"
	"hash/crc32"
	"unicode/utf8"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

func checksumOf(operationID, customer string, row nexus.SpoolRow) int64 {
	names := crc32.ChecksumIEEE([]byte(operationID + "\n" + customer + "\n" + row.EventKey + "\n"))
	return int64(crc32.Update(names, crc32.IEEETable, row.Item))
}

func isSound(batch nexus.Batch, row nexus.SpoolRow, checksum any) bool {
	if checksum != nil {
		return checksum == checksumOf(batch.OperationID, batch.CustomerAccountID, row)
	}
	// Release 0.1 wrote the row, so all that can be asked is that it will not spoil its batch.
	var members map[string]json.RawMessage
	var key string
	return utf8.Valid(row.Item) && json.Unmarshal(row.Item, &members) == nil &&
		json.Unmarshal(members["event_key"], &key) == nil && key == row.EventKey
}
