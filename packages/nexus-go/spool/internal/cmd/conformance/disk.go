package main

import (
	"database/sql"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conformance"
	"github.com/rainlib/nexus/packages/nexus-go/spool"
)

var disk = &conformance.Disk{
	Open: func(path string, maxBytes int64) (nexus.Spool, error) {
		return spool.Open(path, spool.WithMaxBytes(maxBytes))
	},
	SQL: runSQL,
}

func runSQL(path, text string) ([][]any, error) {
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	rows, err := db.Query(text)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	table := [][]any{}
	for rows.Next() {
		names, _ := rows.Columns() // It fails only once the rows are closed.
		values, into := make([]any, len(names)), make([]any, len(names))
		for i := range values {
			into[i] = &values[i]
		}
		if err := rows.Scan(into...); err != nil {
			return nil, err
		}
		table = append(table, values)
	}
	return table, rows.Err()
}
