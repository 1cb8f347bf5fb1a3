import contextlib
import os
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from .._protocol.errors import invalid_config
from .._recorder.spool import SpoolCounts, SpoolLease, SpoolRow, SpoolVerdict
from .._recorder.spool_rules import NO_DESTINATION, BuiltInSpool
from .append import append_if_plain, append_row
from .file import SpoolFile
from .leases import Lane, lease_rows, now_ms, renew_lease, settle_lease

# Days of outage for most applications, and no threat to most disks.
_DEFAULT_MAX_BYTES = 1024**3

_DUE_LANES = """
SELECT id, operation_id, customer_account_id FROM lanes
WHERE id {} ? AND destination = ?
  AND EXISTS (SELECT 1 FROM events WHERE lane = lanes.id AND available_at <= ?)
ORDER BY id
"""
_PENDING = "FROM events WHERE lane = lanes.id AND available_at IS NOT NULL"


class SqliteSpool(BuiltInSpool):
    def __init__(self, path: Path, max_bytes: int, fsync: bool) -> None:
        super().__init__(max_bytes)
        self._file = SpoolFile(path, fsync)
        self._last_lane = 0

    def attach(self, destination: str, adopt: bool) -> None:
        sql = "UPDATE lanes SET destination = ? WHERE destination = ? OR ?"
        self._file.write(lambda db: db.execute(sql, (destination, NO_DESTINATION, bool(adopt))))
        self._destination = destination

    def append(self, destination: str, row: SpoolRow) -> None:
        if not self._file.use(lambda db: append_if_plain(db, destination, row, self._max_bytes)):
            self._file.write(lambda db: append_row(db, destination, row, self._check_room))

    def claim(self, destination: str, limit_for: Callable[[str], int]) -> SpoolLease | None:
        def step(db: sqlite3.Connection) -> SpoolLease | None:
            now = now_ms()
            db.execute("DELETE FROM leases WHERE expires_at <= ?", (now,))
            for side in (">", "<="):
                lanes = db.execute(_DUE_LANES.format(side), (self._last_lane, destination, now))
                with contextlib.closing(lanes):
                    for lane in map(Lane._make, lanes):
                        limit = limit_for(lane.operation_id)
                        if limit and (lease := lease_rows(db, lane, limit)):
                            self._last_lane = lane.id
                            return lease
            return None

        return self._file.write(step)

    def renew(self, token: str) -> None:
        self._file.write(lambda db: renew_lease(db, token))

    def settle(self, token: str, verdicts: Sequence[SpoolVerdict]) -> bool:
        return self._file.write(lambda db: settle_lease(db, token, verdicts))

    def mark(self) -> int:
        return int(self._read("SELECT coalesce(max(id), 0) FROM events")[0][0])

    def has_pending(self, destination: str, mark: int) -> bool:
        exists = f"EXISTS (SELECT 1 {_PENDING} AND id <= ?)"
        sql = f"SELECT 1 FROM lanes WHERE destination = ? AND {exists} LIMIT 1"
        return bool(self._read(sql, destination, mark))

    def counts(self, destination: str) -> SpoolCounts:
        sql = f"SELECT destination = ?, sum((SELECT count(*) {_PENDING})) FROM lanes GROUP BY 1"
        by_ownership = dict(self._read(sql, destination))
        return SpoolCounts(by_ownership.get(True, 0), by_ownership.get(False, 0))

    def close(self) -> None:
        """Closes the file. It opens again when next used."""
        self._file.close()

    def _read(self, sql: str, *values: object) -> list[Any]:
        return self._file.use(lambda db: db.execute(sql, values).fetchall())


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
