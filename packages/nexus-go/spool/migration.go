package spool

import (
	_ "embed"
	"encoding/json"
	"time"
	"unicode/utf8"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// schema is a copy of the file in conformance/spool, which a test holds it to.
//
//go:embed schema.sql
var schema string

// damagedChecksum keeps a row damaged, since no CRC-32 is negative.
const damagedChecksum = -1

// migrate brings an empty database or a spool of format 1 to this format, inside a write transaction.
func migrate(db *database) {
	if db.row("SELECT 1 FROM sqlite_master")(new(int)) {
		for _, name := range []string{"checksum", "recorded_at", "recorder"} {
			if !db.row("SELECT 1 FROM pragma_table_info('events') WHERE name = ?", name)(new(int)) {
				db.exec("ALTER TABLE events ADD COLUMN " + name + " INTEGER")
			}
		}
		addChecksums(db)
	}
	db.exec(schema)
}

func addChecksums(db *database) {
	for _, id := range db.ids("SELECT id FROM events WHERE checksum IS NULL") {
		var operationID, customer string
		var row nexus.SpoolRow
		checksum := int64(damagedChecksum)
		found := db.row("SELECT operation_id, customer_account_id, event_key, item FROM events JOIN lanes ON lanes.id = lane WHERE events.id = ?", id)(
			&operationID, &customer, &row.EventKey, &row.Item)
		if found && isJSONWithKey(row) {
			checksum = checksumOf(operationID, customer, row)
		}
		db.exec("UPDATE events SET checksum = ?, recorded_at = ? WHERE id = ?", checksum, time.Now().UnixMilli(), id)
	}
}

func isJSONWithKey(row nexus.SpoolRow) bool {
	var members map[string]json.RawMessage
	var key string
	return utf8.Valid(row.Item) && json.Unmarshal(row.Item, &members) == nil &&
		json.Unmarshal(members["event_key"], &key) == nil && key == row.EventKey
}
