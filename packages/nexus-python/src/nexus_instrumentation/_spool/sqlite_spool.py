import json
import os
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path

from .._protocol.errors import NexusError, invalid_config
from .._runtime.threads import ForkAware, watch_forks
from .append import append_if_plain, append_row
from .database import is_full, is_locked, transaction, unless
from .file import BRIEF_WAIT_S, SpoolFile
from .leases import Leases
from .own_rows import OwnRows, collect
from .recorders import Recorders
from .spool import (
    NO_DESTINATION,
    BuiltInSpool,
    SettledElsewhere,
    SpoolCounts,
    SpoolLease,
    SpoolRow,
    SpoolVerdict,
)

# Days of outage for most applications, and no threat to most disks.
_DEFAULT_MAX_BYTES = 1024**3

_ATTACH = """
UPDATE lanes SET destination = :destination WHERE destination = :none OR :adopt
  AND destination <> :destination AND destination NOT IN (SELECT value FROM json_each(:live))
"""


class SqliteSpool(BuiltInSpool, ForkAware):
    durable = True

    def __init__(self, path: Path, max_bytes: int, fsync: bool) -> None:
        super().__init__(max_bytes)
        self._file = SpoolFile(path, fsync)
        self._recorders = Recorders(path)
        self._leases = Leases(self._recorders)
        self._warnings: list[NexusError] = []
        self._file.on_replaced = self._on_replaced
        watch_forks(self)

    def attach(self, destination: str, adopt: bool) -> None:
        def take_lanes(db: sqlite3.Connection) -> None:
            live = json.dumps(self._recorders.live_destinations(db) if adopt else [])
            values = {"destination": destination, "none": NO_DESTINATION, "adopt": bool(adopt)}
            db.execute(_ATTACH, {**values, "live": live})

        self._file.write(take_lanes)
        self._destination = destination
        # Delivery needs neither of these, and is what frees a full disk.
        with unless(is_full):
            self._file.write(self._recorders.forget_the_dead)
        with unless(is_full):
            self._file.use(lambda db: self._recorders.join(db, destination))

    def adopt_from(self, destination: str, former: str) -> None:
        sql = "UPDATE lanes SET destination = ? WHERE destination = ?"
        self._file.write(lambda db: db.execute(sql, (destination, former)))

    def append(self, destination: str, row: SpoolRow) -> None:
        def step(db: sqlite3.Connection) -> None:
            if self._file.is_lost:
                message = f"{self._file.path} was deleted, and cannot be made again"
                raise NexusError("SPOOL_UNAVAILABLE", message)
            member = self._recorders.join(db, destination)
            recorder = member.id if member else None
            is_new = append_if_plain(db, destination, row, recorder, self._max_bytes)
            if not is_new:
                with transaction(db):
                    is_new = append_row(db, destination, row, recorder, self._max_bytes)
            if member:
                member.outstanding += is_new
            self._file.log.wrote(len(row.item))

        self._file.use(step)

    def claim(
        self, destination: str, limit_for: Callable[[str], int], max_bytes: int
    ) -> SpoolLease | None:
        def step(db: sqlite3.Connection) -> SpoolLease | None:
            lease = self._leases.claim(db, destination, limit_for, max_bytes)
            if lease:
                # For its settlement too, which overwrites the items.
                self._file.log.wrote(sum(map(len, lease.items)))
            return lease

        return self._file.use(step)

    def renew(self, token: str) -> None:
        self._file.use(lambda db: self._leases.renew(db, token))

    def settle(self, token: str, verdicts: Sequence[SpoolVerdict]) -> bool:
        return self._file.use(lambda db: self._leases.settle(db, token, verdicts))

    def mark(self) -> int:
        sql = "SELECT coalesce(max(id), 0) FROM events"
        return int(self._file.use(lambda db: db.execute(sql).fetchone()[0]))

    def has_pending(self, destination: str, mark: int) -> bool:
        return self._file.use(lambda db: self._own_rows(db, destination).any_up_to(mark))

    def counts(self, destination: str) -> SpoolCounts:
        return self._file.use(lambda db: self._own_rows(db, destination).counts())

    def collect(self, destination: str) -> SettledElsewhere:
        member = self._recorders.members.get(destination)
        # What cannot be noted in the file now is still there for the next collect.
        with unless(is_full, is_locked):
            if member and member.outstanding:
                settled = self._leases.settled_in_memory
                return self._file.use(lambda db: collect(db, member, settled), BRIEF_WAIT_S)
        return SettledElsewhere()

    def upkeep(self) -> Sequence[NexusError]:
        self._file.replace_if_lost()
        self._write_verdicts()
        with unless(is_full, is_locked):
            self._file.if_open(self._recorders.join_again)
        with unless(is_full, is_locked):
            self._file.if_open(lambda db: self._file.log.upkeep())
        warnings, self._warnings = self._warnings, []
        return warnings

    def wait_no_later_than(self, deadline: float) -> None:
        self._file.give_up_at = deadline

    def close(self) -> None:
        """Closes the file. It opens again when next used."""
        self._write_verdicts()
        self._file.close(self._recorders.leave)

    def _own_rows(self, db: sqlite3.Connection, destination: str) -> OwnRows:
        siblings = self._recorders.siblings(db)
        return OwnRows(db, destination, siblings, self._leases.settled_in_memory)

    def _write_verdicts(self) -> None:
        if self._leases.settled_in_memory:
            self._file.if_open(lambda db: self._file.log.checkpoint())
            while self._file.if_open(self._leases.write_some):
                pass

    def _on_replaced(self) -> None:
        self._leases.forget_rows()
        self._recorders.leave(for_now=True)
        message = f"{self._file.path} was deleted or replaced; the events that could still be read"
        self._warnings.append(NexusError("SPOOL_REPLACED", f"{message} are in a new file there"))

    def _after_fork_in_child(self) -> None:
        self._recorders.leave_to_parent()
        self._leases.forget_rows()


def open_spool(
    path: str | os.PathLike[str], *, max_bytes: int = _DEFAULT_MAX_BYTES, fsync: bool = False
) -> SqliteSpool:
    """A spool in a SQLite file, which survives `kill -9`, and with `fsync` a power loss too.

    Processes may share the file, whatever their language. It must be on a local disk.

    Raises NexusError `SPOOL_DAMAGED`, `SPOOL_VERSION_UNSUPPORTED` or `SPOOL_UNAVAILABLE`.
    """
    if not isinstance(path, (str, os.PathLike)) or str(path) in ("", ":memory:"):
        raise invalid_config("path", "must name a file; memory_spool() needs none")
    # Absolute, since the file is opened again after a fork, perhaps in another working directory.
    return SqliteSpool(Path(path).absolute(), max_bytes, fsync)
