package spool

import (
	"errors"
	"fmt"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

func damaged(path string) *nexus.APIError {
	return &nexus.APIError{Code: nexus.CodeSpoolDamaged, Message: path + " is damaged or not a spool; it was left as it is"}
}

// resultCode gives SQLite's extended code, whose low byte is the primary one, or 0.
func resultCode(err error) int {
	if failure := (*sqlite.Error)(nil); errors.As(err, &failure) {
		return failure.Code()
	}
	return 0
}

// spoolError names the file and the cause. SQLite's messages never quote a bound value.
func spoolError(err error, path string) error {
	var own *nexus.APIError
	switch code := resultCode(err); {
	case err == nil || errors.As(err, &own):
		return err
	case code&0xff == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB:
		return damaged(path)
	case isFull(err):
		return &nexus.APIError{Code: nexus.CodeSpoolFull, Message: "the disk that holds " + path + " is full", Err: err}
	}
	return &nexus.APIError{Code: nexus.CodeSpoolUnavailable, Message: fmt.Sprintf("%s cannot be used: %v", path, err), Retryable: hasCode(err, sqlite3.SQLITE_BUSY), Err: err}
}

func hasCode(err error, primary int) bool { return err != nil && resultCode(err)&0xff == primary }

func isFull(err error) bool {
	return err != nil && (hasCode(err, sqlite3.SQLITE_FULL) || resultCode(err) == sqlite3.SQLITE_IOERR_SHMSIZE ||
		errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT))
}

// unlessPassing drops the failure of a step that can be done later, when the lock or the disk is free.
func unlessPassing(err error) error {
	if isFull(err) || hasCode(err, sqlite3.SQLITE_BUSY) {
		return nil
	}
	return err
}
