"""Claim, renew and settle, which go on in memory when the disk is too full to write them."""

import itertools
import json
import secrets
import sqlite3
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .append import checksum_of
from .claim import IS_LIVE_LEASE, DueBatch, next_batch
from .database import is_full, transaction, unless
from .recorders import Recorders
from .spool import LEASE_MS, SpoolLease, SpoolVerdict, defer_ms, now_ms

# Few enough that their pages fit in what little of the log can be written again.
_WRITTEN_AT_ONCE = 10

_INSERT = "INSERT INTO leases (token, lane, expires_at, event_ids) VALUES (?, ?, ?, ?)"
_RENEW = f"""
UPDATE leases SET expires_at = :now + {LEASE_MS} WHERE token = :token AND {IS_LIVE_LEASE}
"""
_END = f"DELETE FROM leases WHERE token = :token AND {IS_LIVE_LEASE}"


class RowVerdict(NamedTuple):
    id: int
    lane: int
    verdict: SpoolVerdict
    # The other live recorder that appended the row, if one did.
    sibling: int | None


@dataclass
class _HeldLease:
    lane: int
    # The ID of each row, and of the recorder that appended it.
    ids: Sequence[int]
    recorders: Sequence[int | None]
    # A full disk kept it out of the file.
    in_memory: bool


class Leases:
    """Each method is one step of the spool's file."""

    def __init__(self, recorders: Recorders) -> None:
        self._recorders = recorders
        self._last_lane = 0
        self._held: dict[str, _HeldLease] = {}
        # Rows that are delivered or rejected, though the file does not say so yet.
        self.settled_in_memory: dict[int, RowVerdict] = {}

    def forget_rows(self) -> None:
        self._held, self.settled_in_memory = {}, {}

    def claim(
        self,
        db: sqlite3.Connection,
        destination: str,
        limit_for: Callable[[str], int],
        max_bytes: int,
    ) -> SpoolLease | None:
        def find() -> DueBatch | None:
            leased = (lease.ids for lease in self._held.values() if lease.in_memory)
            taken = itertools.chain(self.settled_in_memory, *leased)
            return next_batch(db, destination, self._last_lane, limit_for, max_bytes, taken)

        token = secrets.token_hex(16)
        with unless(is_full):
            with transaction(db):
                db.execute(f"DELETE FROM leases WHERE NOT {IS_LIVE_LEASE}", {"now": now_ms()})
                if batch := find():
                    ids = json.dumps([row.id for row in batch.rows], separators=(",", ":"))
                    db.execute(_INSERT, (token, batch.lane, now_ms() + LEASE_MS, ids))
            return batch and self._hold(token, batch, in_memory=False)
        with transaction(db, "DEFERRED"):
            batch = find()
        return batch and self._hold(token, batch, in_memory=True)

    def _hold(self, token: str, batch: DueBatch, in_memory: bool) -> SpoolLease:
        self._last_lane, operation_id, customer, rows = batch
        ids, keys, items, _, recorders = zip(*rows, strict=True)
        self._held[token] = _HeldLease(batch.lane, ids, recorders, in_memory)
        damaged = frozenset(
            key
            for _, key, item, checksum, _ in rows
            if checksum != checksum_of(operation_id, customer, key, item)
        )
        live = self._recorders.siblings_among(recorders)
        siblings = frozenset(row.key for row in rows if row.recorder in live)
        return SpoolLease(token, operation_id, customer, keys, items, damaged, siblings)

    def renew(self, db: sqlite3.Connection, token: str) -> None:
        with unless(is_full):
            with transaction(db):
                db.execute(_RENEW, {"token": token, "now": now_ms()})
            return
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
            is_last = [verdict in ("retire", "reject") for verdict, _, _ in verdicts]
            if lease.in_memory:
                self.settled_in_memory |= {row.id: row for row in itertools.compress(rows, is_last)}
            ended = Counter(itertools.compress(lease.recorders, is_last))
            for member in self._recorders.members.values():
                member.outstanding -= ended[member.id]
        return is_held

    def write_some(self, db: sqlite3.Connection) -> bool:
        """Writes a few of the verdicts that are in memory, and says whether to go on."""
        rows = list(itertools.islice(self.settled_in_memory.values(), _WRITTEN_AT_ONCE))
        try:
            with transaction(db):
                _write_verdicts(db, rows)
        except sqlite3.Error:
            return False
        for row in rows:
            del self.settled_in_memory[row.id]
        return bool(self.settled_in_memory)


def _write(db: sqlite3.Connection, token: str, lease: _HeldLease, rows: list[RowVerdict]) -> bool:
    """Ends a lease in the file, and says whether it was held. On a full disk it counts as held."""
    with unless(is_full):
        with transaction(db):
            if is_held := db.execute(_END, {"token": token, "now": now_ms()}).rowcount > 0:
                _write_verdicts(db, rows)
        return is_held
    lease.in_memory = True
    return True


def _write_verdicts(db: sqlite3.Connection, rows: Sequence[RowVerdict]) -> None:
    retired = []
    for id, _, verdict, sibling in rows:
        action, code, is_duplicate = verdict
        if action == "retire":
            retired.append(id)
            if sibling and is_duplicate:
                sql = "UPDATE recorders SET duplicates = duplicates + 1 WHERE id = ?"
                db.execute(sql, (sibling,))
        elif action == "reject":
            sql = "UPDATE events SET available_at = NULL, error_code = ?, recorder = ? WHERE id = ?"
            db.execute(sql, (code, sibling, id))
        elif action == "defer":
            # No row, if the spool was purged meanwhile.
            found = db.execute("SELECT deferrals FROM events WHERE id = ?", (id,)).fetchone()
            deferrals = found[0] if found else 0
            db.execute(
                "UPDATE events SET available_at = ?, deferrals = ?, error_code = ? WHERE id = ?",
                (now_ms() + defer_ms(deferrals), deferrals + 1, code, id),
            )
    sql = "DELETE FROM events WHERE id IN (SELECT value FROM json_each(?))"
    db.execute(sql, (json.dumps(retired),))
    for lane in {row.lane for row in rows}:
        is_empty = "NOT EXISTS (SELECT 1 FROM events WHERE lane = lanes.id)"
        db.execute(f"DELETE FROM lanes WHERE id = ? AND {is_empty}", (lane,))
