import contextlib
import json
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from .._protocol.errors import NexusError, invalid_config
from .._recorder.fork import ForkAware, watch_forks
from .._recorder.spool import SpoolCounts, SpoolLease, SpoolRow, SpoolVerdict
from .._recorder.spool_extras import SettledElsewhere
from .._recorder.spool_rules import NO_DESTINATION, BuiltInSpool, now_ms
from .append import append_if_plain, append_row
from .database import is_full, is_locked, restart_log, transaction
from .file import BRIEF_WAIT_S, SpoolFile
from .leasing import Leasing
from .log_watch import LogWatch
from .own_rows import OwnRows, collect
from .recorders import Recorders

# Days of outage for most applications, and no threat to most disks.
_DEFAULT_MAX_BYTES = 1024**3

_ATTACH = """
UPDATE lanes SET destination = :destination WHERE destination = :none OR :adopt
  AND destination <> :destination AND destination NOT IN (SELECT value FROM json_each(:live))
"""


class SqliteSpool(BuiltInSpool, ForkAware):
    def __init__(self, path: Path, max_bytes: int, fsync: bool) -> None:
        super().__init__(max_bytes)
        self._file = SpoolFile(path, fsync)
        self._recorders = Recorders(path)
        self._leasing = Leasing(self._recorders)
        self._log_watch = LogWatch(path)
        self._made_at = now_ms()
        self._warnings: list[NexusError] = []
        self._file.on_replaced = self._on_replaced
        self._file.use(self._log_watch.look)
        watch_forks(self)

    def attach(self, destination: str, adopt: bool) -> None:
        def take_lanes(db: sqlite3.Connection) -> None:
            live = json.dumps(self._recorders.live_destinations(db) if adopt else [])
            values = {"destination": destination, "none": NO_DESTINATION, "adopt": bool(adopt)}
            db.execute(_ATTACH, {**values, "live": live})

        self._file.write(take_lanes)
        self._destination = destination
        # Delivery needs neither of these, and is what frees a full disk.
        with _unless(is_full):
            self._file.write(self._recorders.forget_the_dead)
        with _unless(is_full):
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

        self._file.use(step)

    def claim(self, destination: str, limit_for: Callable[[str], int]) -> SpoolLease | None:
        return self._file.use(lambda db: self._leasing.claim(db, destination, limit_for))

    def renew(self, token: str) -> None:
        self._file.use(lambda db: self._leasing.renew(db, token))

    def settle(self, token: str, verdicts: Sequence[SpoolVerdict]) -> bool:
        return self._file.use(lambda db: self._leasing.settle(db, token, verdicts))

    def mark(self) -> int:
        sql = "SELECT coalesce(max(id), 0) FROM events"
        return int(self._file.use(lambda db: db.execute(sql).fetchone()[0]))

    def has_pending(self, destination: str, mark: int) -> bool:
        return self._file.use(lambda db: self._own_rows(db, destination).any_up_to(mark))

    def counts(self, destination: str) -> SpoolCounts:
        return self._file.use(lambda db: self._own_rows(db, destination).counts())

    def oldest_pending_ms(self, destination: str) -> int | None:
        return self._file.use(lambda db: self._own_rows(db, destination).oldest_ms(self._made_at))

    def collect(self, destination: str) -> SettledElsewhere:
        member = self._recorders.members.get(destination)
        # What cannot be noted in the file now is still there for the next collect.
        with _unless(is_full), _unless(is_locked):
            if member and member.outstanding:
                unsaved = self._leasing.unsaved
                return self._file.use(lambda db: collect(db, member, unsaved), BRIEF_WAIT_S)
        return SettledElsewhere()

    def upkeep(self) -> Sequence[NexusError]:
        self._file.replace_if_lost()
        self._save_verdicts()
        with _unless(is_full), _unless(is_locked):
            self._file.if_open(self._recorders.join_again)
        with _unless(is_full), _unless(is_locked):
            self._warnings += self._file.if_open(self._log_watch.look) or []
        warnings, self._warnings = self._warnings, []
        return warnings

    def wait_no_later_than(self, deadline: float) -> None:
        self._file.give_up_at = deadline

    def close(self) -> None:
        """Closes the file. It opens again when next used."""
        self._save_verdicts()
        self._file.close(self._recorders.leave)

    def _own_rows(self, db: sqlite3.Connection, destination: str) -> OwnRows:
        return OwnRows(db, destination, self._recorders.siblings(db), self._leasing.unsaved)

    def _save_verdicts(self) -> None:
        if self._leasing.unsaved:
            self._file.if_open(restart_log)
            while self._file.if_open(self._leasing.save_some):
                pass

    def _on_replaced(self) -> None:
        self._leasing.forget_rows()
        self._recorders.leave(for_now=True)
        message = f"{self._file.path} was deleted or replaced; the events that could still be read"
        self._warnings.append(NexusError("SPOOL_REPLACED", f"{message} are in a new file there"))

    def _after_fork_in_child(self) -> None:
        self._recorders.leave_to_parent()
        self._leasing.forget_rows()


@contextlib.contextmanager
def _unless(excuse: Callable[[BaseException | None], bool]) -> Iterator[None]:
    try:
        yield
    except NexusError as error:
        if not excuse(error.__cause__):
            raise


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
