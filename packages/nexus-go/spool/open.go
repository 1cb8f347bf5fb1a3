package spool

import (
	"cmp"
	"context"
	"database/sql"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

const (
	applicationID = 0x4e585350 // "NXSP"
	formatVersion = 2
	// openingWaitMs spares most openings a second try, which would read every page again.
	openingWaitMs = 100
)

// creating keeps another goroutine from connecting to a new file before its maker has closed it.
var creating sync.Mutex

func makeFolderFor(path string) error {
	folder := filepath.Dir(path)
	if _, err := os.Stat(folder); err == nil {
		return nil
	}
	// The bodies are not encrypted, so git must not pick them up.
	ignored := "/.gitignore\n/" + filepath.Base(path) + "*\n"
	return cmp.Or(os.MkdirAll(folder, 0o777), os.WriteFile(filepath.Join(folder, ".gitignore"), []byte(ignored), 0o666))
}

// createPrivately never opens a file that exists: closing it would drop this process's locks.
func createPrivately(path string) error {
	creating.Lock()
	defer creating.Unlock()
	made, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		return made.Close()
	}
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	// SQLite takes a file of one byte for an empty one, and would write over it.
	if found, err := os.Stat(path); err == nil && found.Size() == 1 {
		return damaged(path)
	}
	return nil
}

func connect(path, mode string) (*database, error) {
	// As a URI, so that a ? or a % in the path is not read as an option.
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=" + mode}
	pool, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	conn, err := pool.Conn(context.Background())
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return &database{pool: pool, conn: conn, statements: map[string]*sql.Stmt{}}, nil
}

func openDatabase(path string, fsync bool) (*database, error) {
	if err := cmp.Or(makeFolderFor(path), createPrivately(path)); err != nil {
		return nil, err
	}
	db, err := connect(path, "rw")
	if err != nil {
		return nil, err
	}
	db.exec(fmt.Sprint("PRAGMA busy_timeout = ", openingWaitMs))
	var format int
	db.read(func() { format = formatOf(db, path) })
	var soundness string
	if db.row("PRAGMA quick_check(1)")(&soundness) && soundness != "ok" {
		db.err = damaged(path)
	}
	db.exec("PRAGMA secure_delete = ON")
	// A statement that deletes a batch would otherwise copy its bodies into a temporary file.
	db.exec("PRAGMA temp_store = MEMORY")
	if format < formatVersion {
		db.write(func() {
			// Another process may have been first.
			if formatOf(db, path) < formatVersion {
				migrate(db)
			}
		})
	}
	db.exec("PRAGMA journal_mode = WAL")
	if fsync {
		db.exec("PRAGMA synchronous = FULL")
		// Without it, macOS leaves a commit in the drive's cache.
		db.exec("PRAGMA fullfsync = ON")
	} else {
		db.exec("PRAGMA synchronous = NORMAL")
	}
	// The first read makes the log's files.
	db.version()
	if db.exec("PRAGMA busy_timeout = 0"); db.err == nil {
		db.realPath, db.err = filepath.EvalSymlinks(path)
		db.files = filesAt(db.realPath)
		db.leaveRoom()
	}
	if db.err != nil {
		_ = db.close() // The first failure is the one to tell.
		return nil, db.err
	}
	return db, nil
}

// formatOf gives 0 for an empty database. It sets db.err for whatever else is not a spool that we can read.
func formatOf(db *database, path string) int {
	var id, version, objects, tables int
	db.row("PRAGMA application_id")(&id)
	db.row("PRAGMA user_version")(&version)
	db.row("SELECT count(*), count(*) FILTER (WHERE name IN ('lanes', 'events', 'leases', 'usage')) FROM sqlite_master")(&objects, &tables)
	switch {
	case db.err != nil, id == 0 && version == 0 && objects == 0:
	case id == applicationID && version > formatVersion:
		message := fmt.Sprintf("%s has format %d, and this release reads %d; upgrade the SDK", path, version, formatVersion)
		db.err = &nexus.APIError{Code: nexus.CodeSpoolVersionUnsupported, Message: message}
	case id != applicationID || version < 1 || tables != 4:
		db.err = damaged(path)
	}
	return version
}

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
