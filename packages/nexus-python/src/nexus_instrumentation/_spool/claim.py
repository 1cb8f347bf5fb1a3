"""Finding the next batch.

Rows travel as JSON arrays and joined blobs, a batch to a statement. `sqlite3` gives up the
interpreter's lock for each row, and a busy application thread takes 5 ms to give it back.
"""

import contextlib
import itertools
import json
import sqlite3
from collections.abc import Callable, Iterable
from typing import NamedTuple

from .spool import MAX_DEFER_MS, MAX_LEASE_AHEAD_MS, now_ms, rows_that_fit

IS_LIVE_LEASE = f"expires_at BETWEEN :now + 1 AND :now + {MAX_LEASE_AHEAD_MS}"
_DUE_LANES = f"""
SELECT id, operation_id, customer_account_id FROM lanes
WHERE id {{}} :last AND destination = :destination AND (
  EXISTS (SELECT 1 FROM events WHERE lane = lanes.id AND available_at <= :now) OR
  EXISTS (SELECT 1 FROM events WHERE lane = lanes.id AND available_at > :now + {MAX_DEFER_MS}))
ORDER BY id
"""
_DUE_ROWS = f"""
SELECT json_group_array(json_array(available_at, id, size)) FROM (
  SELECT available_at, id, length(item) AS size FROM events
  WHERE lane = :lane AND available_at IS NOT NULL
    AND available_at NOT BETWEEN :now + 1 AND :now + {MAX_DEFER_MS}
    AND id NOT IN (
      SELECT value FROM leases, json_each(event_ids) WHERE leases.lane = :lane AND {IS_LIVE_LEASE}
      UNION ALL SELECT value FROM json_each(:passed_over))
  ORDER BY available_at, id LIMIT :limit)
"""
# The casts keep a row that an editor or a bad disk has changed from failing the whole statement.
_ITEMS = """
SELECT json_group_array(json_array(id, CAST(event_key AS TEXT), length(CAST(item AS BLOB)),
    CAST(checksum AS INTEGER), CAST(recorder AS INTEGER))),
  CAST(group_concat(item, '') AS BLOB)
FROM events WHERE id IN (SELECT value FROM json_each(?))
"""


class DueRow(NamedTuple):
    id: int
    key: str
    item: bytes
    checksum: int | None
    recorder: int | None


class DueBatch(NamedTuple):
    lane: int
    operation_id: str
    customer_account_id: str
    rows: list[DueRow]


def next_batch(
    db: sqlite3.Connection,
    destination: str,
    last_lane: int,
    limit_for: Callable[[str], int],
    max_bytes: int,
    passed_over: Iterable[int],
) -> DueBatch | None:
    """The due rows of the first lane after `last_lane` that has any. It writes nothing."""
    values = {
        "now": now_ms(),
        "last": last_lane,
        "destination": destination,
        "passed_over": json.dumps(list(passed_over)),
    }
    for side in (">", "<="):
        with contextlib.closing(db.execute(_DUE_LANES.format(side), values)) as lanes:
            for lane, operation_id, customer in lanes:
                if not (limit := limit_for(operation_id)):
                    continue
                (found,) = db.execute(
                    _DUE_ROWS, {**values, "lane": lane, "limit": limit}
                ).fetchone()
                if due := sorted(json.loads(found)):
                    count = rows_that_fit((size for _, _, size in due), max_bytes)
                    rows = _read_rows(db, [id for _, id, _ in due[:count]])
                    return DueBatch(lane, operation_id, customer, rows)
    return None


def _read_rows(db: sqlite3.Connection, ids: list[int]) -> list[DueRow]:
    index, joined = db.execute(_ITEMS, (json.dumps(ids),)).fetchone()
    rows = json.loads(index)
    ends = list(itertools.accumulate(row[2] for row in rows))
    if len(joined or b"") != ends[-1]:
        # An old SQLite stops joining at a zero byte, which only a damaged item holds.
        one = "SELECT CAST(item AS BLOB) FROM events WHERE id = ?"
        joined = b"".join(db.execute(one, row[:1]).fetchone()[0] for row in rows)
    by_id = {
        id: DueRow(id, key, (joined or b"")[end - size : end], checksum, recorder)
        for (id, key, size, checksum, recorder), end in zip(rows, ends, strict=True)
    }
    return [by_id[id] for id in ids]
