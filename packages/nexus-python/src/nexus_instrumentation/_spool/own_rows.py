"""What a recorder waits for, counts and hears of: every row that is not a live sibling's."""

import json
import sqlite3
from collections.abc import Collection
from typing import Any

from .database import data_version, transaction
from .recorders import Member
from .spool import SettledElsewhere, SpoolCounts

_NOT_SETTLED = "events.id NOT IN (SELECT value FROM json_each(:settled))"
_NOT_A_SIBLINGS = "coalesce(recorder, 0) NOT IN (SELECT value FROM json_each(:siblings))"
# CROSS JOIN holds the planner to the index, so that it reads no bodies.
_PENDING = f"""
FROM lanes CROSS JOIN events INDEXED BY events_by_turn ON lane = lanes.id
WHERE available_at IS NOT NULL AND {_NOT_SETTLED}
"""
_REJECTED = f"""
SELECT operation_id, CAST(event_key AS TEXT), error_code
FROM lanes CROSS JOIN events ON lane = lanes.id
WHERE available_at IS NULL AND recorder = :id AND {_NOT_SETTLED}
UNION ALL SELECT operation_id, event_key, error_code FROM purged WHERE recorder = :id
"""
_DUPLICATES = "SELECT duplicates FROM recorders WHERE id = :id AND duplicates > 0"


class OwnRows:
    """Reads a destination's pending rows as one recorder sees them."""

    def __init__(
        self, db: sqlite3.Connection, destination: str, siblings: set[int], settled: Collection[int]
    ) -> None:
        self._db = db
        self._own = f"{_PENDING} AND destination = :destination"
        # Only with siblings, since `recorder` lies behind the body and not in the index.
        if siblings:
            self._own += f" AND {_NOT_A_SIBLINGS}"
        self._values = {
            "destination": destination,
            "siblings": json.dumps(list(siblings)),
            "settled": json.dumps(list(settled)),
        }

    def any_up_to(self, mark: int) -> bool:
        return bool(self._first(f"SELECT 1 {self._own} AND events.id <= :mark LIMIT 1", mark=mark))

    def counts(self) -> SpoolCounts:
        sql = f"""
        SELECT pending, (SELECT count(*) {_PENDING} AND destination <> :destination),
          (SELECT CAST(recorded_at AS INTEGER) FROM events WHERE id = first)
        FROM (SELECT count(*) AS pending, min(events.id) AS first {self._own})
        """
        return SpoolCounts(*self._first(sql))

    def _first(self, sql: str, **more: int) -> Any:
        return self._db.execute(sql, {**self._values, **more}).fetchone()


def collect(db: sqlite3.Connection, member: Member, settled: Collection[int]) -> SettledElsewhere:
    version = (db, data_version(db))
    # Counting reads every row, so it is skipped unless another connection has written.
    if member.outstanding <= 0 or version == member.collected_at:
        return SettledElsewhere()
    values = {"id": member.id, "settled": json.dumps(list(settled))}
    must_write = any(db.execute(sql, values).fetchall() for sql in (_REJECTED, _DUPLICATES))
    with transaction(db, "IMMEDIATE" if must_write else "DEFERRED"):
        rejected = db.execute(_REJECTED, values).fetchall()
        duplicates = sum(count for (count,) in db.execute(_DUPLICATES, values))
        (pending,) = db.execute(f"SELECT count(*) {_PENDING} AND recorder = :id", values).fetchone()
        if rejected or duplicates:
            sql = "UPDATE events SET recorder = NULL WHERE available_at IS NULL AND recorder = :id"
            db.execute(sql, values)
            db.execute("DELETE FROM purged WHERE recorder = :id", values)
            db.execute("UPDATE recorders SET duplicates = 0 WHERE id = :id", values)
    delivered = max(0, member.outstanding - len(rejected) - pending)
    duplicate = min(delivered, duplicates)
    member.outstanding, member.collected_at = pending, version
    return SettledElsewhere(delivered - duplicate, duplicate, rejected)
