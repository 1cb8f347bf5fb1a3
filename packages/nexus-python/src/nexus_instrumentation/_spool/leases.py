"""The table of leases, and the verdicts that end them."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from .._recorder.spool import SpoolVerdict
from .._recorder.spool_extras import RETIRE_DUPLICATE
from .._recorder.spool_rules import LEASE_MS, MAX_LEASE_AHEAD_MS, defer_ms, now_ms

IS_LIVE_LEASE = f"expires_at BETWEEN :now + 1 AND :now + {MAX_LEASE_AHEAD_MS}"


class RowVerdict(NamedTuple):
    id: int
    lane: int
    verdict: SpoolVerdict
    # The other live recorder that appended the row, if one did.
    sibling: int | None


def delete_expired(db: sqlite3.Connection) -> None:
    db.execute(f"DELETE FROM leases WHERE NOT {IS_LIVE_LEASE}", {"now": now_ms()})


def write_lease(db: sqlite3.Connection, token: str, lane: int, ids: Sequence[int]) -> None:
    db.execute(
        "INSERT INTO leases (token, lane, expires_at, event_ids) VALUES (?, ?, ?, ?)",
        (token, lane, now_ms() + LEASE_MS, json.dumps(ids, separators=(",", ":"))),
    )


def end_lease(db: sqlite3.Connection, token: str) -> bool:
    """Says whether the lease was still held."""
    sql = f"DELETE FROM leases WHERE token = :token AND {IS_LIVE_LEASE}"
    return db.execute(sql, {"token": token, "now": now_ms()}).rowcount > 0


def renew_lease(db: sqlite3.Connection, token: str) -> None:
    sql = f"UPDATE leases SET expires_at = :now + :lasts WHERE token = :token AND {IS_LIVE_LEASE}"
    db.execute(sql, {"token": token, "now": now_ms(), "lasts": LEASE_MS})


def write_verdicts(db: sqlite3.Connection, rows: Sequence[RowVerdict]) -> None:
    retired = []
    for id, _, verdict, sibling in rows:
        action, code = verdict
        if action == "retire":
            retired.append(id)
            if sibling and verdict is RETIRE_DUPLICATE:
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
