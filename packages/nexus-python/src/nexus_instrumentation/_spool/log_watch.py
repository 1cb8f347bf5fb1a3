"""The part of upkeep that looks after SQLite's write-ahead log."""

import os
import sqlite3
from pathlib import Path

from .._protocol.errors import NexusError
from .database import data_version


def has_wal_reset_bug(version: tuple[int, int, int]) -> bool:
    """https://sqlite.org/wal.html#walresetbug"""
    first_sound = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}.get(version[:2], (3, 51, 3))
    return version < first_sound


class LogWatch:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._log = f"{path.resolve()}-wal"
        # The connection, and its counts of others' changes and of its own, at the last look.
        self._seen: tuple[sqlite3.Connection, int, int] | None = None
        self._has_warned = False

    def look(self, db: sqlite3.Connection) -> list[NexusError]:
        before, self._seen = self._seen, (db, data_version(db), db.total_changes)
        if before == self._seen and os.path.isfile(self._log) and os.path.getsize(self._log):
            # Delivered bodies can be read back from the log until it is emptied.
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        is_shared = before and before[0] is db and before[1] != self._seen[1]
        if self._has_warned or not is_shared or not has_wal_reset_bug(sqlite3.sqlite_version_info):
            return []
        self._has_warned = True
        message = (
            f"{self._path} is shared, and SQLite {sqlite3.sqlite_version} can in rare cases "
            "corrupt a shared file; use SQLite 3.51.3 or later, or one file for each process"
        )
        return [NexusError("SPOOL_SQLITE_OUTDATED", message)]
