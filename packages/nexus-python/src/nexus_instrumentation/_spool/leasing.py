"""Claim, renew and settle, which go on in memory when the disk is too full to write them."""

import itertools
import secrets
import sqlite3
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .._recorder.spool import SpoolLease, SpoolVerdict
from .._recorder.spool_extras import MarkedLease
from .checksum import is_damaged
from .claim import DueBatch, next_batch
from .database import is_full, transaction
from .leases import (
    RowVerdict,
    delete_expired,
    end_lease,
    renew_lease,
    write_lease,
    write_verdicts,
)
from .recorders import Recorders

# Few enough that their pages fit in what little of the log can be written again.
_SAVED_AT_ONCE = 10


@dataclass
class _HeldLease:
    lane: int
    # The ID of each row, and of the recorder that appended it.
    ids: Sequence[int]
    recorders: Sequence[int | None]
    # A full disk kept it out of the file.
    in_memory: bool


class Leasing:
    """Each method is one step of the spool's file."""

    def __init__(self, recorders: Recorders) -> None:
        self._recorders = recorders
        self._last_lane = 0
        self._held: dict[str, _HeldLease] = {}
        # Rows that are delivered or rejected, though the file does not say so yet.
        self.unsaved: dict[int, RowVerdict] = {}

    def forget_rows(self) -> None:
        self._held, self.unsaved = {}, {}

    def claim(
        self, db: sqlite3.Connection, destination: str, limit_for: Callable[[str], int]
    ) -> SpoolLease | None:
        def find() -> DueBatch | None:
            unwritten = (lease.ids for lease in self._held.values() if lease.in_memory)
            taken = itertools.chain(self.unsaved, *unwritten)
            return next_batch(db, destination, self._last_lane, limit_for, taken)

        token, in_memory = secrets.token_hex(16), False
        try:
            with transaction(db):
                delete_expired(db)
                if batch := find():
                    write_lease(db, token, batch.lane, [row.id for row in batch.rows])
        except sqlite3.Error as error:
            if not is_full(error):
                raise
            with transaction(db, "DEFERRED"):
                batch, in_memory = find(), True
        return batch and self._hold(token, batch, in_memory)

    def _hold(self, token: str, batch: DueBatch, in_memory: bool) -> MarkedLease:
        self._last_lane, operation_id, customer, rows = batch
        ids, keys, items, _, recorders = zip(*rows, strict=True)
        self._held[token] = _HeldLease(batch.lane, ids, recorders, in_memory)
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
            with transaction(db):
                renew_lease(db, token)
        except sqlite3.Error as error:
            if not is_full(error):
                raise
            if token in self._held:
                self._held[token].in_memory = True

    def settle(self, db: sqlite3.Connection, token: str, verdicts: Sequence[SpoolVerdict]) -> bool:
        lease = self._held.get(token)
        if lease is None:
            return False
        siblings = self._recorders.siblings_among(lease.recorders)
        rows = [
            RowVerdict(id, lease.lane, verdict, recorder if recorder in siblings else None)
            for id, recorder, verdict in zip(lease.ids, lease.recorders, verdicts, strict=True)
        ]
        is_held = lease.in_memory or _write(db, token, lease, rows)
        del self._held[token]
        if is_held:
            is_last = [verdict in ("retire", "reject") for verdict, _ in verdicts]
            if lease.in_memory:
                self.unsaved.update((row.id, row) for row in itertools.compress(rows, is_last))
            ended = Counter(itertools.compress(lease.recorders, is_last))
            for member in self._recorders.members.values():
                member.outstanding -= ended[member.id]
        return is_held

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


def _write(db: sqlite3.Connection, token: str, lease: _HeldLease, rows: list[RowVerdict]) -> bool:
    """Ends a lease in the file, and says whether it was held. On a full disk it counts as held."""
    try:
        with transaction(db):
            if is_held := end_lease(db, token):
                write_verdicts(db, rows)
    except sqlite3.Error as error:
        if not is_full(error):
            raise
        lease.in_memory = is_held = True
    return is_held
