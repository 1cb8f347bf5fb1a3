import sqlite3
import zlib

from .spool import SpoolRow, check_room, check_same_bytes, now_ms

# An operation, a customer and a destination.
LaneName = tuple[str, str, str]

_LANE = """
SELECT min(id) FROM lanes WHERE operation_id = ? AND customer_account_id = ? AND destination = ?
"""
# With no lane or no room, `lane` is NULL. That, or a key that is held, makes it insert nothing.
_INSERT_IF_PLAIN = f"""
INSERT OR IGNORE INTO events (lane, event_key, item, checksum, recorded_at, recorder)
VALUES ((SELECT ({_LANE}) FROM usage WHERE bytes <= ?), ?, ?, ?, ?, ?)
"""


def checksum_of(operation_id: str, customer: str, key: str, item: bytes) -> int:
    return zlib.crc32(item, zlib.crc32(f"{operation_id}\n{customer}\n{key}\n".encode()))


def find_lane(db: sqlite3.Connection, name: LaneName) -> int | None:
    lane: int | None = db.execute(_LANE, name).fetchone()[0]
    return lane


def add_lane(db: sqlite3.Connection, name: LaneName) -> int | None:
    sql = "INSERT INTO lanes (operation_id, customer_account_id, destination) VALUES (?, ?, ?)"
    return db.execute(sql, name).lastrowid


def append_if_plain(
    db: sqlite3.Connection, destination: str, row: SpoolRow, recorder: int | None, cap: int
) -> bool:
    """The usual case, in one statement that can be its own transaction."""
    operation_id, customer, key, item = row
    checksum = checksum_of(operation_id, customer, key, item)
    room = cap - len(item)
    values = (operation_id, customer, destination, room, key, item, checksum, now_ms(), recorder)
    return db.execute(_INSERT_IF_PLAIN, values).rowcount == 1


def append_row(
    db: sqlite3.Connection, destination: str, row: SpoolRow, recorder: int | None, cap: int
) -> bool:
    """Every case, inside a write transaction. It says whether the row is new."""
    name = (row.operation_id, row.customer_account_id, destination)
    lane = find_lane(db, name)
    held = "SELECT CAST(item AS BLOB) FROM events WHERE lane = ? AND event_key = ?"
    for (held_item,) in db.execute(held, (lane, row.event_key)).fetchall():
        check_same_bytes(held_item, row.item)
        return False
    check_room(db.execute("SELECT bytes FROM usage").fetchone()[0], row.item, cap)
    if lane is None:
        add_lane(db, name)
    return append_if_plain(db, destination, row, recorder, cap)
