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

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// Copies of the files in conformance/spool, which a test holds them to.
var (
	//go:embed schema.sql
	schema string
	//go:embed additions.sql
	additions string
)

const (
	applicationID = 0x4e585350 // "NXSP"
	formatVersion = 1
	// openingWaitMs spares most openings a second try, which would read every page again.
	openingWaitMs = 100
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
	if err := createPrivately(path); err != nil {
		return nil, err
	}
	db, err := connect(path, "rw")
	if err != nil {
		return nil, err
	}
	db.exec(fmt.Sprint("PRAGMA busy_timeout = ", openingWaitMs))
	var missing string
	db.read(func() { missing = missingSchema(db, path) })
	var soundness string
	if db.row("PRAGMA quick_check(1)")(&soundness) && soundness != "ok" {
		db.err = damaged(path)
	}
	if missing != "" {
		db.write(func() {
			if missing = missingSchema(db, path); missing != "" {
				db.exec(missing)
			}
		})
	}
	db.exec("PRAGMA journal_mode = WAL")
	db.exec("PRAGMA secure_delete = ON")
	// A statement that deletes a batch would otherwise copy its bodies into a temporary file.
	db.exec("PRAGMA temp_store = MEMORY")
	db.exec(fmt.Sprint("PRAGMA wal_autocheckpoint = ", checkpointPages))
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
	}
	if db.err != nil {
		_ = db.close() // The first failure is the one to tell.
		return nil, db.err
	}
	return db, nil
}

// missingSchema gives the SQL that the file still needs. It sets db.err unless the file is empty, or
// a spool of our version.
func missingSchema(db *database, path string) string {
	var id, version, objects, tables int
	db.row("PRAGMA application_id")(&id)
	db.row("PRAGMA user_version")(&version)
	db.row("SELECT count(*), count(*) FILTER (WHERE name IN ('lanes', 'events', 'leases', 'usage')) FROM sqlite_master")(&objects, &tables)
	switch {
	case db.err != nil:
	case id == 0 && version == 0 && objects == 0:
		return schema + additions
	case id == applicationID && version > formatVersion:
		message := fmt.Sprintf("%s has format %d, and this release reads %d; upgrade the SDK", path, version, formatVersion)
		db.err = &nexus.APIError{Code: nexus.CodeSpoolVersionUnsupported, Message: message}
	case id != applicationID || version < 1 || tables != 4:
		db.err = damaged(path)
	case !db.row("SELECT 1 FROM sqlite_master WHERE name = 'recorders'")(new(int)):
		return additions
	}
	return ""
}
