package spool

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// schema is a copy of conformance/spool/schema.sql, which a test holds it to.
//
//go:embed schema.sql
var schema string

const (
	applicationID = 0x4e585350 // "NXSP"
	formatVersion = 1
	// lockTimeout is long because commits take milliseconds: a lock held this long has a stuck owner.
	lockTimeout = 10 * time.Second
	lockRetry   = 5 * time.Millisecond
	// checkpointPages is four times SQLite's default, since each checkpoint waits for the disk twice.
	checkpointPages = 4000
)

// creating keeps another goroutine from connecting to a new file before its maker has closed it.
var creating sync.Mutex

// createPrivately never opens a file that exists: closing it would drop this process's locks.
func createPrivately(path string) error {
	creating.Lock()
	defer creating.Unlock()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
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

func connect(path string) (*database, error) {
	// As a URI, so that a ? or a % in the path is not read as an option.
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=rw"}
	pool, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	conn, err := pool.Conn(context.Background())
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	db := &database{pool: pool, conn: conn, statements: map[string]*sql.Stmt{}}
	db.exec(fmt.Sprint("PRAGMA busy_timeout = ", lockTimeout.Milliseconds()))
	return db, nil
}

func openDatabase(path string, fsync bool) (*database, error) {
	if err := createPrivately(path); err != nil {
		return nil, err
	}
	db, err := connect(path)
	if err != nil {
		return nil, err
	}
	var isEmpty bool
	db.transact("BEGIN", func(db *database) { isEmpty = needsSchema(db, path) })
	var soundness string
	if db.row("PRAGMA quick_check(1)")(&soundness) && soundness != "ok" {
		db.err = damaged(path)
	}
	if isEmpty {
		db.transact("BEGIN IMMEDIATE", func(db *database) {
			if needsSchema(db, path) {
				db.exec(schema)
			}
		})
	}
	switchToWAL(db)
	db.exec("PRAGMA secure_delete = ON")
	// A statement that deletes a batch would otherwise copy its bodies into a temporary file.
	db.exec("PRAGMA temp_store = MEMORY")
	db.exec(fmt.Sprint("PRAGMA wal_autocheckpoint = ", checkpointPages))
	if fsync {
		db.exec("PRAGMA synchronous = FULL")
	} else {
		db.exec("PRAGMA synchronous = NORMAL")
	}
	if db.err != nil {
		_ = db.close() // The first failure is the one to tell.
		return nil, db.err
	}
	return db, nil
}

// needsSchema tells whether the file is still empty. It sets db.err unless the file is that, or a
// spool of our version.
func needsSchema(db *database, path string) bool {
	var id, version, objects, tables int
	db.row("PRAGMA application_id")(&id)
	db.row("PRAGMA user_version")(&version)
	db.row("SELECT count(*), count(*) FILTER (WHERE name IN ('lanes', 'events', 'leases', 'usage')) FROM sqlite_master")(&objects, &tables)
	switch {
	case db.err != nil:
	case id == 0 && version == 0 && objects == 0:
		return true
	case id == applicationID && version > formatVersion:
		message := fmt.Sprintf("%s has format %d, and this release reads %d; upgrade the SDK", path, version, formatVersion)
		db.err = &nexus.APIError{Code: nexus.CodeSpoolVersionUnsupported, Message: message}
	case id != applicationID || version < 1 || tables != 4:
		db.err = damaged(path)
	}
	return false
}

// switchToWAL waits by itself: SQLite's busy handler does not cover this switch, which processes
// that start together race for.
func switchToWAL(db *database) {
	for deadline := time.Now().Add(lockTimeout); db.err == nil; time.Sleep(lockRetry) {
		db.exec("PRAGMA journal_mode = WAL")
		if resultCode(db.err)&0xff != sqlite3.SQLITE_BUSY || time.Now().After(deadline) {
			return
		}
		db.err = nil
	}
}
