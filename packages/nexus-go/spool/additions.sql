-- What release 0.2 adds to schema.sql. Release 0.1 ignores all of it, so the version stays 1.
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
