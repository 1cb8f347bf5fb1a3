"""Which recorders are using a spool file. Each live one holds the lock on an empty file."""

import contextlib
import os
import secrets
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .database import create_if_missing, is_locked, make_folder_for, open_database, transaction
from .spool import NO_DESTINATION

# The largest ID, which every language holds exactly.
_MAX_ID = 2**48 - 1


@dataclass
class Member:
    """A spool object's place in the file, for one destination."""

    id: int
    lock: sqlite3.Connection | None = None
    # Whether it should have a row in `recorders`, and whether it has.
    is_wanted: bool = True
    is_listed: bool = False
    # Rows that it inserted, and has neither settled nor heard of since.
    outstanding: int = 0
    # The state of the file at the last collect.
    collected_at: object = None


class Recorders:
    """Use it only inside a step of the spool's file."""

    def __init__(self, path: Path) -> None:
        self.members: dict[str, Member] = {}
        self._path = path.resolve()
        self._inherited: list[sqlite3.Connection] = []

    def join(self, db: sqlite3.Connection, destination: str) -> Member | None:
        member = self.members.get(destination)
        if (member and member.is_listed) or destination == NO_DESTINATION:
            return member
        member = self.members.setdefault(destination, Member(1 + secrets.randbelow(_MAX_ID)))
        member.is_wanted = True
        # In one transaction, so that no attach takes the new file for that of a dead recorder.
        with transaction(db):
            member.lock = member.lock or self._take_lock(member.id)
            sql = "INSERT OR IGNORE INTO recorders (id, destination) VALUES (?, ?)"
            db.execute(sql, (member.id, destination))
        member.is_listed = True
        return member

    def join_again(self, db: sqlite3.Connection) -> None:
        """Finishes each join that a full disk put off, or that a new file has undone."""
        for destination, member in self.members.items():
            if member.is_wanted:
                self.join(db, destination)

    def leave(self, for_now: bool = False) -> None:
        self._close_inherited()
        for member in self.members.values():
            lock, member.lock, member.is_listed = member.lock, None, False
            member.is_wanted &= for_now
            if lock:
                lock.close()
                self._delete_lock(member.id)

    def leave_to_parent(self) -> None:
        """After a fork. The locks stay the parent's, and SQLite is not safe to call just yet."""
        self._inherited += [member.lock for member in self.members.values() if member.lock]
        self.members = {}

    def siblings_among(self, recorders: Iterable[int | None]) -> set[int]:
        ours = {member.id for member in self.members.values()}
        return {other for other in set(recorders) - ours if other and self._is_live(other)}

    def siblings(self, db: sqlite3.Connection) -> set[int]:
        return self.siblings_among(id for (id,) in db.execute("SELECT id FROM recorders"))

    def live_destinations(self, db: sqlite3.Connection) -> list[str]:
        listed = db.execute("SELECT id, destination FROM recorders").fetchall()
        return [destination for id, destination in listed if self._is_live(id)]

    def forget_the_dead(self, db: sqlite3.Connection) -> None:
        for (id,) in db.execute("SELECT id FROM recorders").fetchall():
            if not self._is_live(id):
                db.execute("DELETE FROM recorders WHERE id = ?", (id,))
                self._delete_lock(id)

    def _take_lock(self, id: int) -> sqlite3.Connection:
        make_folder_for(self._path)
        create_if_missing(self._lock_path(id))
        lock = open_database(self._lock_path(id), "rw")
        try:
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE")
        except BaseException:
            lock.close()
            raise
        return lock

    def _close_inherited(self) -> None:
        # Or SQLite, which believes that this process holds them, would find them live for ever.
        while self._inherited:
            self._inherited.pop().close()

    def _is_live(self, id: int) -> bool:
        self._close_inherited()
        try:
            with contextlib.closing(open_database(self._lock_path(id), "ro")) as probe:
                probe.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            return is_locked(error)
        return False

    def _lock_path(self, id: int) -> Path:
        return Path(f"{self._path}-recorder-{id}")

    def _delete_lock(self, id: int) -> None:
        # A file that stays behind is empty, and means nothing without its lock.
        with contextlib.suppress(OSError):
            os.unlink(self._lock_path(id))
