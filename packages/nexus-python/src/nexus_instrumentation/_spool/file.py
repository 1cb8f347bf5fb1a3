import contextlib
import math
import sqlite3
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from .._protocol.errors import NexusError
from .._runtime.threads import ForkAware, StepLock, membership, watch_forks
from .append import add_lane, find_lane
from .database import connect, is_locked, transaction, translate
from .log import Log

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

T = TypeVar("T")
Step = Callable[[sqlite3.Connection], T]

# Other processes hold the lock for a moment. Longer than this, one of them is stuck.
_LOCK_TIMEOUT_S = 10.0
# For a step that a flush waits on, and that can as well be done later.
BRIEF_WAIT_S = 0.25
_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 0.0005, 0.02


def _inode(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return found.st_dev, found.st_ino


class FileIdentity:
    """The three files that a connection has open, by which it notices that they were deleted."""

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


class SpoolFile(ForkAware):
    """One connection, used by one thread at a time, and opened whenever it is needed."""

    def __init__(self, path: Path, fsync: bool) -> None:
        self.path = path
        # No step waits for a lock beyond this monotonic time.
        self.give_up_at = math.inf
        # The connection's files are gone, and its rows are not yet in a new one.
        self.is_lost = False
        # Runs inside the step that has moved the rows to a new file.
        self.on_replaced: Callable[[], None] = lambda: None
        self._fsync = fsync
        self._db: sqlite3.Connection | None = None
        # That of `_db`, while it is open.
        self.log: Log
        self._identity: FileIdentity | None = None
        self._is_checked = False
        self._lock = StepLock()
        # No other thread may connect while the handle that creates the file is open.
        with membership:
            watch_forks(self)
            self.use(lambda db: None)

    def use(self, step: Step[T], wait_s: float = _LOCK_TIMEOUT_S) -> T:
        return self._retrying(lambda: step(self._db or self._open()), wait_s)

    def _retrying(self, step: Callable[[], T], wait_s: float) -> T:
        """Runs a step, and again while another process holds the lock that it needs.

        The waiting is done here and not in SQLite, so that other threads can read meanwhile.
        """
        started, pause = None, _FIRST_PAUSE_S
        while True:
            with self._lock.turn, self._lock.once():
                try:
                    return step()
                except (sqlite3.Error, OSError) as error:
                    now = time.monotonic()
                    started = started or now
                    if self._db and not is_locked(error):
                        # On a full disk the log cannot grow, but it can start again.
                        self.log.checkpoint()
                    if not is_locked(error) or now >= min(started + wait_s, self.give_up_at):
                        raise translate(self.path, error) from error
            time.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_S)

    def write(self, step: Step[T]) -> T:
        def in_transaction(db: sqlite3.Connection) -> T:
            with transaction(db):
                return step(db)

        return self.use(in_transaction)

    def if_open(self, step: Step[T]) -> T | None:
        """For upkeep, which neither opens a closed file nor waits long."""
        return self._retrying(lambda: step(self._db) if self._db else None, BRIEF_WAIT_S)

    def replace_if_lost(self) -> None:
        self.if_open(self._replace_if_lost)

    def close(self, last_step: Callable[[], None]) -> None:
        self.give_up_at = math.inf
        # If the rows cannot move, the connection stays open: it is all that holds them. Without
        # any, a folder that the application has removed is not made again.
        if self.if_open(has_rows):
            self.replace_if_lost()
        with self._lock.turn, self._lock.once():
            last_step()
            db, self._db = self._db, None
            if db:
                with contextlib.closing(self.log):
                    self.log.wipe()

    def _open(self) -> sqlite3.Connection:
        # Reading every page takes a while, so it is not done again after each fork.
        self._db, self.log = self._connect(check_pages=not self._is_checked)
        self._identity = FileIdentity(self.path)
        self._is_checked, self.is_lost = True, False
        return self._db

    def _connect(self, check_pages: bool) -> tuple[sqlite3.Connection, Log]:
        db = connect(self.path, self._fsync, check_pages)
        try:
            return db, Log(self.path, db)
        except BaseException:
            db.close()
            raise

    def _replace_if_lost(self, old: sqlite3.Connection) -> None:
        if not self._identity or self._identity.is_intact():
            return
        self.is_lost = True
        self._identity.delete_what_remains()
        with contextlib.ExitStack() as on_failure:
            new, log = self._connect(check_pages=True)
            on_failure.callback(log.close)
            with transaction(new):
                move_rows(old, new)
            on_failure.pop_all()
        old_log = self.log
        self._db, self.log, self._identity = new, log, FileIdentity(self.path)
        self.is_lost = False
        self.on_replaced()
        old_log.close()

    def _before_fork(self) -> None:
        with contextlib.suppress(NexusError):
            self.replace_if_lost()
        # A connection that crosses a fork loses committed rows, even if the child never uses it.
        self._lock.turn.acquire()
        db, self._db = self._db, None
        if db:
            self.log.close()

    def _after_fork_in_parent(self) -> None:
        self._lock.turn.release()

    def _after_fork_in_child(self) -> None:
        self._lock = StepLock()
        self.give_up_at = math.inf
