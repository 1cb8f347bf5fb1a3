"""Noticing that a spool's files were deleted, and saving the rows that they held."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .append import add_lane, find_lane

_ROWS = """
SELECT operation_id, customer_account_id, destination,
  event_key, item, available_at, deferrals, error_code, checksum, recorded_at, recorder
FROM events CROSS JOIN lanes ON lanes.id = lane ORDER BY events.id
"""
_IS_THERE = """
SELECT 1 FROM lanes CROSS JOIN events ON lanes.id = lane
WHERE operation_id = ? AND customer_account_id = ? AND destination = ?
  AND event_key = ? AND item = ?
"""
_INSERT = """
INSERT OR IGNORE INTO events
  (lane, event_key, item, available_at, deferrals, error_code, checksum, recorded_at, recorder)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
"""


def _inode(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return found.st_dev, found.st_ino


class FileIdentity:
    """The three files that a connection has open."""

    def __init__(self, path: Path) -> None:
        files = [Path(f"{path.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")]
        self._inodes = {file: _inode(file) for file in files}

    def is_intact(self) -> bool:
        try:
            return all(_inode(file) == inode for file, inode in self._inodes.items())
        except PermissionError:
            # A process that has given up its privileges can still use the files that it has open.
            return True

    def delete_what_remains(self) -> None:
        for file, inode in self._inodes.items():
            if inode and _inode(file) == inode:
                file.unlink(missing_ok=True)


def _readable_rows(old: sqlite3.Connection) -> Iterator[Any]:
    with contextlib.suppress(sqlite3.DatabaseError):
        yield from old.execute(_ROWS)


def has_rows(db: sqlite3.Connection) -> bool:
    try:
        return bool(db.execute("SELECT 1 FROM events LIMIT 1").fetchall())
    except sqlite3.DatabaseError:
        return True


def move_rows(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    for row in _readable_rows(old):
        name, columns = row[:3], row[3:]
        # Each process that had the old file open brings the same rows.
        if new.execute(_IS_THERE, row[:5]).fetchone():
            continue
        lane = find_lane(new, name)
        # Adopted lanes may hold other bytes under the same key.
        if lane is None or not new.execute(_INSERT, (lane, *columns)).rowcount:
            new.execute(_INSERT, (add_lane(new, name), *columns))
