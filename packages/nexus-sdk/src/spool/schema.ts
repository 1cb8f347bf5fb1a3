/** "NXSP" */
export const APPLICATION_ID = 1_314_411_344;
export const FORMAT_VERSION = 1;

/** A copy of conformance/spool/schema.sql, which a test holds it to. */
export const SCHEMA = `-- The spool file, format version 1. README.md beside this file gives the rules for using it.

-- Rows that may share a batch: one destination, one operation, one customer.
CREATE TABLE lanes (
  id INTEGER PRIMARY KEY,
  -- Hash of the base URL and key that the rows are meant for; '' until a recorder takes them.
  destination TEXT NOT NULL,
  operation_id TEXT NOT NULL,
  -- '' when there is no customer.
  customer_account_id TEXT NOT NULL
);
CREATE INDEX lanes_by_name ON lanes (operation_id, customer_account_id, destination);

CREATE TABLE events (
  -- Never reused, so that a flush can wait for "every row up to this one".
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  lane INTEGER NOT NULL,
  event_key TEXT NOT NULL,
  -- Unix milliseconds before which the row is not sent: 0 when new, NULL once set aside.
  available_at INTEGER DEFAULT 0,
  -- How often this row alone was put off.
  deferrals INTEGER NOT NULL DEFAULT 0,
  -- Why the row was last put off or set aside.
  error_code TEXT,
  -- {"event_key":...,"span":{...}} as compact UTF-8 JSON.
  item BLOB NOT NULL
);
CREATE UNIQUE INDEX events_by_key ON events (lane, event_key);
CREATE INDEX events_by_turn ON events (lane, available_at);

-- One row for each batch in flight, so that claiming a batch rewrites no event.
CREATE TABLE leases (
  token TEXT PRIMARY KEY,
  lane INTEGER NOT NULL,
  -- Unix milliseconds.
  expires_at INTEGER NOT NULL,
  -- A JSON array of events.id.
  event_ids TEXT NOT NULL
) WITHOUT ROWID;

-- The bytes of all items, which the cap is checked against.
CREATE TABLE usage (bytes INTEGER NOT NULL);
INSERT INTO usage VALUES (0);
CREATE TRIGGER count_added AFTER INSERT ON events
BEGIN UPDATE usage SET bytes = bytes + length(NEW.item); END;
CREATE TRIGGER count_removed AFTER DELETE ON events
BEGIN UPDATE usage SET bytes = bytes - length(OLD.item); END;

-- "NXSP"
PRAGMA application_id = 1314411344;
PRAGMA user_version = 1;
`;

/** A copy of conformance/spool/additions.sql, likewise. */
export const ADDITIONS = `-- What release 0.2 adds to schema.sql. Release 0.1 ignores all of it, so the version stays 1.
-- The new columns are NULL in the rows that release 0.1 writes.

-- CRC-32 of the operation, the customer and the key, each followed by a line feed, then the item.
ALTER TABLE events ADD COLUMN checksum INTEGER;
-- Unix milliseconds.
ALTER TABLE events ADD COLUMN recorded_at INTEGER;
-- The recorders.id that appended the row, until that recorder has heard that it was set aside.
ALTER TABLE events ADD COLUMN recorder INTEGER;

-- Recorders that may be running. One is live while it holds the lock on its own empty file.
CREATE TABLE recorders (
  -- Random, from 1 to 2^48 - 1.
  id INTEGER PRIMARY KEY,
  destination TEXT NOT NULL,
  -- How many of its rows another sender retired as duplicates.
  duplicates INTEGER NOT NULL DEFAULT 0
);
`;
