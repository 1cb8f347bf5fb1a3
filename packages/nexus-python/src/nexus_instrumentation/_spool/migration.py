"""Bringing an empty database, or a spool of format 1, to the present format."""

import json
import sqlite3
from importlib.resources import files

from .append import checksum_of
from .rules import now_ms

# No CRC-32 is negative, so a row with this stays damaged.
_DAMAGED = -1
_ROW = """
SELECT operation_id, customer_account_id, CAST(event_key AS TEXT), CAST(item AS BLOB)
FROM events JOIN lanes ON lanes.id = lane WHERE events.id = ?
"""


def migrate(db: sqlite3.Connection) -> None:
    """Runs inside a write transaction."""
    if columns := [column[1] for column in db.execute("PRAGMA table_info(events)")]:
        for name in ("checksum", "recorded_at", "recorder"):
            if name not in columns:
                db.execute(f"ALTER TABLE events ADD COLUMN {name} INTEGER")
        for (id,) in db.execute("SELECT id FROM events WHERE checksum IS NULL").fetchall():
            row = db.execute(_ROW, (id,)).fetchone()
            checksum = checksum_of(*row) if row and _is_json_with_key(*row[2:]) else _DAMAGED
            sql = "UPDATE events SET checksum = ?, recorded_at = ? WHERE id = ?"
            db.execute(sql, (checksum, now_ms(), id))
    # One by one, because `executescript` would commit the transaction first.
    statement = ""
    for line in files(__package__).joinpath("schema.sql").read_text("utf-8").splitlines(True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""


def _is_json_with_key(key: str, item: bytes | None) -> bool:
    try:
        parsed = json.loads((item or b"").decode(), parse_int=float, parse_constant=int)
    except (ValueError, RecursionError):
        return False
    return isinstance(parsed, dict) and parsed.get("event_key") == key
