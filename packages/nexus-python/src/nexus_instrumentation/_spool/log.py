"""SQLite's write-ahead log: keeping it short, leaving it room, and wiping it when idle.

Python uses the system's SQLite, which often has https://sqlite.org/wal.html#walresetbug: a
checkpoint corrupts the file if another process restarts the log just as it begins. Only a writer
restarts the log, so every checkpoint here runs while we hold the write lock. SQLite's automatic
checkpoints do not take that lock, and its other modes go on without it when it is busy.
"""

import contextlib
import os
import shutil
import sqlite3
from pathlib import Path

from .database import data_version, open_database, transaction

# A checkpoint waits for the disk twice, so it should be rare.
_MAX_BYTES = 8 * 2**20
# What the file leaves free on its disk. Without room for the log, not even a delete can be written.
_RESERVE_BYTES = 64 * 2**20
# The log's own header, and that of one page.
_HEADER_BYTES = 32 + 24


class Log:
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self._path, self._db = path.resolve(), db
        self._page_bytes: int = db.execute("PRAGMA page_size").fetchone()[0]
        # The counts of others' changes and of our own, at the last upkeep.
        self._changes: tuple[int, int] | None = None
        self._max_bytes = _MAX_BYTES
        self._unmeasured = 0
        self.leave_room()
        # A connection cannot checkpoint inside a transaction, so a second one holds the lock.
        self._locker = open_database(path, "rw")
        try:
            # It opens the log now, while the path is sure to name the same files.
            data_version(self._locker)
        except BaseException:
            self._locker.close()
            raise

    def leave_room(self) -> None:
        """Stops the file from growing before the disk is so full that it could never shrink."""
        with contextlib.suppress(OSError):
            disk = shutil.disk_usage(self._path)
            if disk.total:
                room = disk.free + self._path.stat().st_size + self._size()
                reserve = min(_RESERVE_BYTES, room // 2)
                pages = max(1, (room - reserve) // self._page_bytes)
                self._db.execute(f"PRAGMA max_page_count = {min(pages, 2**31 - 1)}").fetchall()
                self._max_bytes = min(_MAX_BYTES, reserve // 4)
        # A log that restarts is cut to this, so a larger one is in need of a checkpoint.
        self._db.execute(f"PRAGMA journal_size_limit = {self._max_bytes}").fetchall()

    def wrote(self, item_bytes: int) -> None:
        """Call it after a commit. Each takes about eight pages besides its items."""
        self._unmeasured += item_bytes + 8 * self._page_bytes
        if self._unmeasured > self._max_bytes // 8:
            self._unmeasured = 0
            if self._size() > self._max_bytes:
                self.checkpoint()

    def checkpoint(self) -> bool:
        """Says whether the whole log is now in the file, so that the next write restarts it."""
        with contextlib.suppress(sqlite3.Error), transaction(self._locker):
            busy, pages, moved = self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            return bool(not busy and pages == moved)
        return False

    def upkeep(self) -> None:
        self.leave_room()
        before, self._changes = self._changes, (data_version(self._db), self._db.total_changes)
        if before == self._changes:
            self.wipe()

    def wipe(self) -> None:
        """Delivered bodies can be read back from the log until it is restarted and cut short."""
        if self._size() > _HEADER_BYTES + self._page_bytes and self.checkpoint():
            with contextlib.suppress(sqlite3.Error):
                self._db.execute("PRAGMA journal_size_limit = 0").fetchall()
                # Writes the first page as it is.
                (application_id,) = self._db.execute("PRAGMA application_id").fetchone()
                self._db.execute(f"PRAGMA application_id = {application_id}")
            self.leave_room()

    def close(self) -> None:
        """Closes both connections. The last one on a file checkpoints, and has it to itself."""
        self._locker.close()
        self._db.close()

    def _size(self) -> int:
        try:
            return os.path.getsize(f"{self._path}-wal")
        except OSError:
            return 0
