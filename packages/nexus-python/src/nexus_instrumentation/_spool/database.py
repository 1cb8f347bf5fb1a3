"""Opening a spool file, by the steps in conformance/spool/README.md."""

import contextlib
import errno
import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from importlib.resources import files
from pathlib import Path

from .._protocol.errors import NexusError
from .append import checksum_of
from .spool import now_ms

_APPLICATION_ID = 0x4E585350  # "NXSP"
_FORMAT_VERSION = 2
# Spares most openings a second try, which would read every page again.
_OPENING_WAIT_MS = 100
# Each event is a commit of about eight pages, however small it is, and a checkpoint waits until the
# disk has them all. Pages of half the usual size shorten that wait; smaller ones slow large events.
_PAGE_BYTES = 2048

# No CRC-32 is negative, so a row with this stays damaged.
_DAMAGED = -1
_ROW = """
SELECT operation_id, customer_account_id, CAST(event_key AS TEXT), CAST(item AS BLOB)
FROM events JOIN lanes ON lanes.id = lane WHERE events.id = ?
"""


def is_full(error: BaseException | None) -> bool:
    # By its text, which SQLite keeps stable: Python 3.10 does not give the result code.
    if isinstance(error, sqlite3.Error):
        return "disk is full" in str(error)
    return getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT)


def is_locked(error: BaseException | None) -> bool:
    return isinstance(error, sqlite3.Error) and "database is locked" in str(error)


@contextlib.contextmanager
def unless(*excuses: Callable[[BaseException | None], bool]) -> Iterator[None]:
    """Passes over a failure of the file that has one of these causes."""
    try:
        yield
    except (sqlite3.Error, NexusError) as error:
        cause = error.__cause__ if isinstance(error, NexusError) else error
        if not any(excuse(cause) for excuse in excuses):
            raise


def translate(path: Path, error: sqlite3.Error | OSError) -> NexusError:
    if is_full(error):
        return NexusError("SPOOL_FULL", f"the disk that holds {path} is full")
    if type(error) is sqlite3.DatabaseError:
        return _damaged(path)
    cause = error.strerror if isinstance(error, OSError) else error
    message = f"cannot use {path}: {cause}"
    return NexusError("SPOOL_UNAVAILABLE", message, retryable=is_locked(error))


def _damaged(path: Path) -> NexusError:
    return NexusError("SPOOL_DAMAGED", f"{path} is damaged or is not a spool; it was left as it is")


def make_folder_for(path: Path) -> None:
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True, exist_ok=True)
        # The bodies are not encrypted, so git must not pick them up.
        path.with_name(".gitignore").write_text(f"/.gitignore\n/{path.name}*\n", "utf-8")


def create_if_missing(path: Path) -> None:
    # Exclusively: to open and close a file that SQLite has open drops this process's locks on it.
    with contextlib.suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


@contextlib.contextmanager
def transaction(db: sqlite3.Connection, mode: str = "IMMEDIATE") -> Iterator[None]:
    try:
        db.execute(f"BEGIN {mode}")
        yield
        db.execute("COMMIT")
    finally:
        # SQLite has rolled back by itself after some failures, such as a full disk.
        if db.in_transaction:
            db.execute("ROLLBACK")


def connect(path: Path, fsync: bool, check_pages: bool) -> sqlite3.Connection:
    make_folder_for(path)
    create_if_missing(path)
    if check_pages and Path(f"{path}-wal").exists():
        # A writer would fold the log into the file when it closes, even a file that we refuse.
        with (
            contextlib.closing(open_database(path, "ro")) as reader,
            transaction(reader, "DEFERRED"),
        ):
            _format_of(reader, path, check_pages)
        check_pages = False
    db = open_database(path, "rw")
    try:
        db.execute(f"PRAGMA busy_timeout = {_OPENING_WAIT_MS}")
        # It applies to a new file only.
        db.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
        with transaction(db, "DEFERRED"):
            version = _format_of(db, path, check_pages)
        db.execute("PRAGMA secure_delete = ON")
        # Otherwise deleting a batch first copies its pages, bodies and all, to a temporary file.
        db.execute("PRAGMA temp_store = MEMORY")
        if version < _FORMAT_VERSION:
            with transaction(db):
                # Another process may have been first.
                if _format_of(db, path, check_pages=False) < _FORMAT_VERSION:
                    migrate(db)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute(f"PRAGMA synchronous = {'FULL' if fsync else 'NORMAL'}")
        # Without it, macOS leaves a commit in the drive's cache.
        db.execute(f"PRAGMA fullfsync = {'ON' if fsync else 'OFF'}")
        # `Log` makes the checkpoints.
        db.execute("PRAGMA wal_autocheckpoint = 0")
        # The first read makes the log's files.
        data_version(db)
        db.execute("PRAGMA busy_timeout = 0")
    except BaseException:
        db.close()
        raise
    return db


def data_version(db: sqlite3.Connection) -> int:
    """A number that changes when another connection writes."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])


def open_database(path: Path, mode: str) -> sqlite3.Connection:
    db = sqlite3.connect(
        f"{path.as_uri()}?mode={mode}",
        uri=True,
        timeout=0,
        isolation_level=None,
        check_same_thread=False,
    )
    # Damaged text must fail its row's checksum, and not every read of the file.
    db.text_factory = lambda text: text.decode(errors="replace")
    return db


def _format_of(db: sqlite3.Connection, path: Path, check_pages: bool) -> int:
    """0 for an empty database. Refuses whatever else is not a sound spool that we can read."""
    (application_id,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application_id == _APPLICATION_ID and version > _FORMAT_VERSION:
        message = f"{path} has format {version}, and this SDK reads {_FORMAT_VERSION}; upgrade it"
        raise NexusError("SPOOL_VERSION_UNSUPPORTED", message)
    names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if (application_id, version) == (0, 0) and not names:
        return 0
    is_ours = application_id == _APPLICATION_ID and version >= 1
    if not is_ours or not names >= {"lanes", "events", "leases", "usage"}:
        raise _damaged(path)
    if check_pages and db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise _damaged(path)
    return int(version)


def migrate(db: sqlite3.Connection) -> None:
    """Brings an empty database, or format 1, to the present format, in a write transaction."""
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
