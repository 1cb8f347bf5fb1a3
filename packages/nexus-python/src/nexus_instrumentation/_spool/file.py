import contextlib
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .._recorder.fork import ForkAware, membership, watch_forks
from .._recorder.step_lock import StepLock
from .database import connect, create_if_missing, disconnect, transaction, translate

T = TypeVar("T")


class SpoolFile(ForkAware):
    """One connection, used by one thread at a time, and opened whenever it is needed."""

    def __init__(self, path: Path, fsync: bool) -> None:
        self._path = path
        self._fsync = fsync
        self._db: sqlite3.Connection | None = None
        self._is_checked = False
        self._lock = StepLock()
        # No other thread may connect while the handle that creates the file is open.
        with membership:
            watch_forks(self)
            self.use(lambda db: None)

    def use(self, step: Callable[[sqlite3.Connection], T]) -> T:
        with self._lock.held():
            try:
                return step(self._db or self._open())
            except (sqlite3.Error, OSError) as error:
                self._make_room()
                raise translate(self._path, error) from error

    def write(self, step: Callable[[sqlite3.Connection], T]) -> T:
        def in_transaction(db: sqlite3.Connection) -> T:
            with transaction(db):
                return step(db)

        return self.use(in_transaction)

    def close(self) -> None:
        with self._lock.held():
            db, self._db = self._db, None
            if db:
                disconnect(db)

    def _open(self) -> sqlite3.Connection:
        create_if_missing(self._path)
        # Reading every page takes a while, so it is not done again after each fork.
        self._db = connect(self._path, self._fsync, check_pages=not self._is_checked)
        self._is_checked = True
        return self._db

    def _make_room(self) -> None:
        # On a full disk the log cannot grow, but after a checkpoint it is written from its start.
        if self._db:
            with contextlib.suppress(sqlite3.Error):
                self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _before_fork(self) -> None:
        # A connection that crosses a fork loses committed rows, even if the child never uses it.
        self._lock.mutex.acquire()
        db, self._db = self._db, None
        if db:
            db.close()

    def _after_fork_in_parent(self) -> None:
        self._lock.mutex.release()

    def _after_fork_in_child(self) -> None:
        self._lock = StepLock()
