package spool

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
)

// database is one connection that keeps its statements. After a failure its methods do nothing, so
// a step reads as straight SQL and is checked once, at its end.
type database struct {
	pool       *sql.DB
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	err        error
	// realPath has its links resolved, as SQLite resolves them for the files beside it.
	realPath string
	files    openFiles
}

func (db *database) prepare(query string) *sql.Stmt {
	if db.err == nil && db.statements[query] == nil {
		db.statements[query], db.err = db.conn.PrepareContext(context.Background(), query)
	}
	return db.statements[query]
}

// exec gives the number of rows that a write changed.
func (db *database) exec(query string, args ...any) (changed int64) {
	statement := db.prepare(query)
	if db.err != nil {
		return 0
	}
	var result sql.Result
	if result, db.err = statement.Exec(args...); db.err == nil {
		changed, db.err = result.RowsAffected()
	}
	return changed
}

// row gives a function that runs the query, and scans its first row if there is one.
func (db *database) row(query string, args ...any) func(into ...any) (found bool) {
	return func(into ...any) (found bool) {
		db.each(query, args...)(func() bool { found = true; return false }, into...)
		return found
	}
}

// each gives a function that runs the query, and scans row after row while more returns true.
func (db *database) each(query string, args ...any) func(more func() bool, into ...any) {
	return func(more func() bool, into ...any) {
		statement := db.prepare(query)
		if db.err != nil {
			return
		}
		var rows *sql.Rows
		if rows, db.err = statement.Query(args...); db.err != nil {
			return
		}
		for rows.Next() {
			if db.err = rows.Scan(into...); db.err != nil || !more() {
				break
			}
		}
		db.err = errors.Join(db.err, rows.Err(), rows.Close())
	}
}

// ids runs a query of one column.
func (db *database) ids(query string) (ids []int64) {
	var id int64
	db.each(query)(func() bool { ids = append(ids, id); return true }, &id)
	return ids
}

// takeError gives the first failure since the last call, and lets work go on.
func (db *database) takeError() (err error) {
	err, db.err = db.err, nil
	return err
}

// forgiveFullDisk tells whether the failure so far is a full disk, and if so lets work go on.
func (db *database) forgiveFullDisk() bool {
	return isFull(db.err) && db.takeError() != nil
}

// restartLog makes room on a full disk: the log cannot grow, but is then written from its start.
func (db *database) restartLog() {
	db.exec("PRAGMA wal_checkpoint(RESTART)")
	db.err = nil
}

// version changes when another connection writes, and with the connection.
type version struct {
	db     *database
	number int64
}

func (db *database) version() version {
	v := version{db: db}
	db.row("PRAGMA data_version")(&v.number)
	return v
}

func jsonList[T int64 | string](values []T) string {
	text, _ := json.Marshal(append([]T{}, values...)) // Numbers and strings always encode.
	return string(text)
}

func (db *database) read(work func())  { db.transact("BEGIN", work) }
func (db *database) write(work func()) { db.transact("BEGIN IMMEDIATE", work) }

// transact commits the work, or leaves db.err set and nothing changed.
func (db *database) transact(begin string, work func()) {
	if db.exec(begin); db.err != nil {
		return
	}
	work()
	if db.exec("COMMIT"); db.err != nil {
		failure := db.takeError()
		// It fails if SQLite has rolled back by itself, as it may on a full disk.
		db.exec("ROLLBACK")
		db.err = failure
	}
}

func (db *database) close() error {
	var failures []error
	for _, statement := range db.statements {
		if statement != nil {
			failures = append(failures, statement.Close())
		}
	}
	return errors.Join(append(failures, db.conn.Close(), db.pool.Close())...)
}
