import sqlite3
from collections.abc import Callable

from .._recorder.spool import SpoolRow
from .._recorder.spool_rules import check_same_bytes

_LANE = """
SELECT min(id) FROM lanes WHERE operation_id = ? AND customer_account_id = ? AND destination = ?
"""
# With no lane or no room, `lane` is NULL. That, or a key that is held, makes it insert nothing.
_INSERT_IF_PLAIN = f"""
INSERT OR IGNORE INTO events (lane, event_key, item)
VALUES ((SELECT ({_LANE}) FROM usage WHERE bytes <= ?), ?, ?)
"""


def append_if_plain(db: sqlite3.Connection, destination: str, row: SpoolRow, cap: int) -> bool:
    """The usual case, in one statement that is its own transaction."""
    operation_id, customer, key, item = row
    values = (operation_id, customer, destination, cap - len(item), key, item)
    return db.execute(_INSERT_IF_PLAIN, values).rowcount == 1


def append_row(
    db: sqlite3.Connection,
    destination: str,
    row: SpoolRow,
    check_room: Callable[[int, bytes], None],
) -> None:
    """Every case. It runs inside a write transaction."""
    operation_id, customer, key, item = row
    name = (operation_id, customer, destination)
    (lane,) = db.execute(_LANE, name).fetchone()
    held = db.execute("SELECT item FROM events WHERE lane = ? AND event_key = ?", (lane, key))
    for (held_item,) in held.fetchall():
        check_same_bytes(held_item, item)
        return
    check_room(db.execute("SELECT bytes FROM usage").fetchone()[0], item)
    if lane is None:
        lane = db.execute(
            "INSERT INTO lanes (operation_id, customer_account_id, destination) VALUES (?, ?, ?)",
            name,
        ).lastrowid
    db.execute("INSERT INTO events (lane, event_key, item) VALUES (?, ?, ?)", (lane, key, item))
