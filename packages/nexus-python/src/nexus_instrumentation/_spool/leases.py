"""Each function runs inside a write transaction.

Rows travel as JSON arrays and joined blobs, a batch to a statement. `sqlite3` gives up the
interpreter's lock for each row, and a busy application thread takes 5 ms to give it back.
"""

import itertools
import json
import secrets
import sqlite3
import time
from collections.abc import Sequence
from typing import NamedTuple

from .._recorder.spool import SpoolLease, SpoolVerdict
from .._recorder.spool_rules import LEASE_MS, defer_ms, rows_that_fit

_DUE_ROWS = """
SELECT json_group_array(json_array(available_at, id, size)) FROM (
  SELECT available_at, id, length(item) AS size FROM events
  WHERE lane = :lane AND available_at <= :now AND id NOT IN
    (SELECT value FROM leases, json_each(event_ids) WHERE leases.lane = :lane)
  ORDER BY available_at, id LIMIT :limit)
"""
_ITEMS = """
SELECT json_group_array(json_array(id, event_key, length(item))),
  CAST(group_concat(item, '') AS BLOB)
FROM events WHERE id IN (SELECT value FROM json_each(?))
"""


class Lane(NamedTuple):
    id: int
    operation_id: str
    customer_account_id: str


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def lease_rows(db: sqlite3.Connection, lane: Lane, limit: int) -> SpoolLease | None:
    """Leases the lane's next rows, if it has any that are due and free."""
    now = now_ms()
    (found,) = db.execute(_DUE_ROWS, {"lane": lane.id, "now": now, "limit": limit}).fetchone()
    due = sorted(json.loads(found))
    ids = [row_id for _, row_id, _ in due[: rows_that_fit(size for _, _, size in due)]]
    if not ids:
        return None
    event_ids = json.dumps(ids, separators=(",", ":"))
    index, joined = db.execute(_ITEMS, (event_ids,)).fetchone()
    rows = json.loads(index)
    ends = itertools.accumulate(size for _, _, size in rows)
    by_id = {
        row_id: (key, joined[end - size : end])
        for (row_id, key, size), end in zip(rows, ends, strict=True)
    }
    keys, items = zip(*(by_id[row_id] for row_id in ids), strict=True)
    token = secrets.token_hex(16)
    db.execute(
        "INSERT INTO leases (token, lane, expires_at, event_ids) VALUES (?, ?, ?, ?)",
        (token, lane.id, now + LEASE_MS, event_ids),
    )
    return SpoolLease(token, lane.operation_id, lane.customer_account_id, keys, items)


def renew_lease(db: sqlite3.Connection, token: str) -> None:
    now = now_ms()
    db.execute(
        "UPDATE leases SET expires_at = ? WHERE token = ? AND expires_at > ?",
        (now + LEASE_MS, token, now),
    )


def settle_lease(db: sqlite3.Connection, token: str, verdicts: Sequence[SpoolVerdict]) -> bool:
    now = now_ms()
    lease = db.execute(
        "SELECT lane, event_ids FROM leases WHERE token = ? AND expires_at > ?", (token, now)
    ).fetchone()
    if lease is None:
        return False
    lane, event_ids = lease
    db.execute("DELETE FROM leases WHERE token = ?", (token,))
    retired = []
    for row_id, (verdict, code) in zip(json.loads(event_ids), verdicts, strict=True):
        if verdict == "retire":
            retired.append(row_id)
        elif verdict == "reject":
            db.execute(
                "UPDATE events SET available_at = NULL, error_code = ? WHERE id = ?", (code, row_id)
            )
        elif verdict == "defer":
            # No row, if the spool was purged meanwhile.
            row = db.execute("SELECT deferrals FROM events WHERE id = ?", (row_id,)).fetchone()
            deferrals = row[0] if row else 0
            db.execute(
                "UPDATE events SET available_at = ?, deferrals = ?, error_code = ? WHERE id = ?",
                (now + defer_ms(deferrals), deferrals + 1, code, row_id),
            )
    db.execute(
        "DELETE FROM events WHERE id IN (SELECT value FROM json_each(?))", (json.dumps(retired),)
    )
    db.execute(
        "DELETE FROM lanes WHERE id = :id AND NOT EXISTS (SELECT 1 FROM events WHERE lane = :id)",
        {"id": lane},
    )
    return True
