// The format of a spool file, and the way to it from format 1.

import { crc32 } from 'node:zlib';
import type { SpoolRow } from '../delivery/spool.js';
import { strictDecoder } from '../protocol/utf8.js';
import { type Database, firstColumn } from './driver.js';

/** "NXSP" */
export const APPLICATION_ID = 1_314_411_344;
export const FORMAT_VERSION = 2;
/** No CRC-32 is negative, so a row with this stays damaged. */
const DAMAGED = -1;

export type LaneName = Pick<SpoolRow, 'operationId' | 'customerAccountId'>;
type Content = Pick<SpoolRow, 'eventKey' | 'item'>;

/** Covers the names too, since a changed one would send a sound item to the wrong place. */
export function checksumOf(lane: LaneName, { eventKey, item }: Content): number {
  return crc32(item, crc32(`${lane.operationId}\n${lane.customerAccountId}\n${eventKey}\n`));
}

function isJsonWithKey({ eventKey, item }: Content): boolean {
  try {
    return JSON.parse(strictDecoder().decode(item)).event_key === eventKey;
  } catch {
    return false;
  }
}

function addChecksums(db: Database): void {
  const read = db.prepare(
    `SELECT operation_id AS operationId, customer_account_id AS customerAccountId,
       event_key AS eventKey, CAST(item AS BLOB) AS item
     FROM events JOIN lanes ON lanes.id = lane WHERE events.id = ?`,
  );
  const write = db.prepare('UPDATE events SET checksum = ?, recorded_at = ? WHERE id = ?');
  for (const id of db
    .prepare('SELECT id FROM events WHERE checksum IS NULL')
    .all()
    .map(firstColumn)) {
    const row = read.get(id) as SpoolRow | undefined;
    write.run(row && isJsonWithKey(row) ? checksumOf(row, row) : DAMAGED, Date.now(), id);
  }
}

/** Brings an empty database or a spool of format 1 to this format, inside a write transaction. */
export function migrate(db: Database): void {
  const columns = db.prepare("SELECT name FROM pragma_table_info('events')").all().map(firstColumn);
  if (columns.length > 0) {
    for (const name of ['checksum', 'recorded_at', 'recorder']) {
      if (!columns.includes(name)) db.exec(`ALTER TABLE events ADD COLUMN ${name} INTEGER`);
    }
    addChecksums(db);
  }
  db.exec(SCHEMA);
}

/** A copy of conformance/spool/schema.sql, which a test holds it to. */
export const SCHEMA = `-- The spool file, format 2. README.md beside this file gives the rules for using it.
-- Each statement can run again, since the migration from format 1 ends with this script.

-- Rows that may share a batch: one destination, one operation, one customer.
CREATE TABLE IF NOT EXISTS lanes (
  id INTEGER PRIMARY KEY,
  -- Hash of the base URL and key that the rows are meant for; '' until a recorder takes them.
  destination TEXT NOT NULL,
  operation_id TEXT NOT NULL,
  -- '' when there is no customer.
  customer_account_id TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS lanes_by_name ON lanes (operation_id, customer_account_id, destination);

CREATE TABLE IF NOT EXISTS events (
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
  item BLOB NOT NULL,
  -- CRC-32 of the operation, the customer and the key, each followed by a line feed, then the item.
  checksum INTEGER,
  -- Unix milliseconds.
  recorded_at INTEGER,
  -- The recorders.id that appended the row, until that recorder has heard that it was set aside.
  recorder INTEGER
);
CREATE UNIQUE INDEX IF NOT EXISTS events_by_key ON events (lane, event_key);
CREATE INDEX IF NOT EXISTS events_by_turn ON events (lane, available_at);
-- Not NOT NULL, which a migrated table cannot gain and which INSERT OR IGNORE passes over in silence.
CREATE TRIGGER IF NOT EXISTS refuse_unchecked AFTER INSERT ON events
WHEN NEW.checksum IS NULL OR NEW.recorded_at IS NULL
BEGIN SELECT RAISE(ABORT, 'the spool has format 2; upgrade the SDK'); END;

-- One row for each batch in flight, so that claiming a batch rewrites no event.
CREATE TABLE IF NOT EXISTS leases (
  token TEXT PRIMARY KEY,
  lane INTEGER NOT NULL,
  -- Unix milliseconds.
  expires_at INTEGER NOT NULL,
  -- A JSON array of events.id.
  event_ids TEXT NOT NULL
) WITHOUT ROWID;

-- The bytes of all items, which the cap is checked against.
CREATE TABLE IF NOT EXISTS usage (bytes INTEGER NOT NULL);
INSERT INTO usage SELECT 0 WHERE NOT EXISTS (SELECT 1 FROM usage);
CREATE TRIGGER IF NOT EXISTS count_added AFTER INSERT ON events
BEGIN UPDATE usage SET bytes = bytes + length(NEW.item); END;
CREATE TRIGGER IF NOT EXISTS count_removed AFTER DELETE ON events
BEGIN UPDATE usage SET bytes = bytes - length(OLD.item); END;

-- Recorders that may be running. One is live while it holds the lock on its own empty file.
CREATE TABLE IF NOT EXISTS recorders (
  -- Random, from 1 to 2^48 - 1.
  id INTEGER PRIMARY KEY,
  destination TEXT NOT NULL,
  -- How many of its rows another sender retired as duplicates.
  duplicates INTEGER NOT NULL DEFAULT 0
);

-- Rows that an operator deleted, until the recorder that appended them has heard of it.
CREATE TABLE IF NOT EXISTS purged (
  recorder INTEGER NOT NULL,
  operation_id TEXT NOT NULL,
  event_key TEXT NOT NULL,
  error_code TEXT NOT NULL
);
CREATE TRIGGER IF NOT EXISTS forget_purged AFTER DELETE ON recorders
BEGIN DELETE FROM purged WHERE recorder = OLD.id; END;

-- "NXSP"
PRAGMA application_id = 1314411344;
PRAGMA user_version = 2;
`;
