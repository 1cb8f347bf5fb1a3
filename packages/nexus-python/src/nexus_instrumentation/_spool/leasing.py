"""Claim, renew and settle, which go on in memory when the disk is too full to write them."""

import itertools
import secrets
import sqlite3
from collections import Counter
from collections.abc import Callable, Sequence

from .._recorder.spool import SpoolLease, SpoolVerdict
from .._recorder.spool_extras import MarkedLease
from .checksum import is_damaged
from .claim import DueBatch, next_batch
from .database import is_full, transaction
from .leases import (
    LeasedRows,
    RowVerdict,
    delete_expired,
    read_lease,
    recorders_of,
    renew_lease,
    write_lease,
    write_verdicts,
)
from .recorders import Recorders

# Few enough that their pages fit in what little of the log can be written again.
_SAVED_AT_ONCE = 10


class Leasing:
    """Each method is one step of the spool's file."""

    def __init__(self, recorders: Recorders) -> None:
        self._recorders = recorders
        self._last_lane = 0
        self._in_memory: dict[str, LeasedRows] = {}
        # Rows that are delivered or rejected, though the file does not say so yet.
        self.unsaved: dict[int, RowVerdict] = {}

    def forget_rows(self) -> None:
        self._in_memory, self.unsaved = {}, {}

    def claim(
        self, db: sqlite3.Connection, destination: str, limit_for: Callable[[str], int]
    ) -> SpoolLease | None:
        token = secrets.token_hex(16)

        def find() -> DueBatch | None:
            taken = itertools.chain(self.unsaved, *(rows.ids for rows in self._in_memory.values()))
            return next_batch(db, destination, self._last_lane, limit_for, taken)

        try:
            with transaction(db):
                delete_expired(db)
                if batch := find():
                    write_lease(db, token, _rows_of(batch))
        except sqlite3.Error as error:
            if not is_full(error):
                raise
            with transaction(db, "DEFERRED"):
                batch = find()
            if batch:
                self._in_memory[token] = _rows_of(batch)
        if batch is None:
            return None
        self._last_lane = batch.lane
        return self._marked(token, batch)

    def _marked(self, token: str, batch: DueBatch) -> MarkedLease:
        _, operation_id, customer, rows = batch
        _, keys, items, _, recorders = zip(*rows, strict=True)
        lease = MarkedLease(token, operation_id, customer, keys, items)
        lease.damaged = frozenset(
            key
            for _, key, item, checksum, _ in rows
            if is_damaged(operation_id, customer, key, item, checksum)
        )
        if siblings := self._recorders.siblings_among(recorders):
            lease.siblings = frozenset(row.key for row in rows if row.recorder in siblings)
        return lease

    def renew(self, db: sqlite3.Connection, token: str) -> None:
        try:
            if token not in self._in_memory:
                with transaction(db):
                    renew_lease(db, token)
        except sqlite3.Error as error:
            if not is_full(error):
                raise
            if rows := read_lease(db, token):
                self._in_memory[token] = rows

    def settle(self, db: sqlite3.Connection, token: str, verdicts: Sequence[SpoolVerdict]) -> bool:
        leased = self._in_memory.get(token)
        if leased is None:
            try:
                with transaction(db):
                    if not (leased := read_lease(db, token)):
                        return False
                    rows, ended = self._judge(db, leased, verdicts)
                    db.execute("DELETE FROM leases WHERE token = ?", (token,))
                    write_verdicts(db, rows)
                self._count(ended)
                return True
            except sqlite3.Error as error:
                if not leased or not is_full(error):
                    raise
        rows, ended = self._judge(db, leased, verdicts)
        self._in_memory.pop(token, None)
        self.unsaved.update((row.id, row) for row in rows if _ends(row.verdict))
        self._count(ended)
        return True

    def save_some(self, db: sqlite3.Connection) -> bool:
        """Writes a few of the unsaved verdicts, and says whether to go on."""
        rows = list(itertools.islice(self.unsaved.values(), _SAVED_AT_ONCE))
        try:
            with transaction(db):
                write_verdicts(db, rows)
        except sqlite3.Error:
            return False
        for row in rows:
            del self.unsaved[row.id]
        return bool(self.unsaved)

    def _judge(
        self, db: sqlite3.Connection, leased: LeasedRows, verdicts: Sequence[SpoolVerdict]
    ) -> tuple[list[RowVerdict], Counter[int | None]]:
        """The verdicts to write, and how many rows of each recorder they end."""
        recorders = recorders_of(db, leased.ids)
        siblings = self._recorders.siblings_among(recorders.values())
        rows = [
            RowVerdict(
                id, leased.lane, verdict, recorders[id] if recorders[id] in siblings else None
            )
            for id, verdict in zip(leased.ids, verdicts, strict=True)
            if id in recorders
        ]
        return rows, Counter(recorders[row.id] for row in rows if _ends(row.verdict))

    def _count(self, ended: Counter[int | None]) -> None:
        for member in self._recorders.members.values():
            member.outstanding -= ended[member.id]


def _rows_of(batch: DueBatch) -> LeasedRows:
    return LeasedRows(batch.lane, [row.id for row in batch.rows])


def _ends(verdict: SpoolVerdict) -> bool:
    return verdict.verdict in ("retire", "reject")
