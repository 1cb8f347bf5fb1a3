import contextlib
import functools
import os
import re
import threading
from collections.abc import Collection
from pathlib import Path
from typing import Any, Literal

import httpx2

from .._init.process_tap import keep_tap
from .._intake.tapes import late_threads, open_tapes
from .._protocol.ai_events import Json
from .._recorder.in_memory import InMemoryRecorder
from .._session.use_session import use_session
from ..capture._calls.call_writer import Faults, Settings
from ..capture._tap.clients import new_client
from ..capture._tap.tap import Exchange
from .file import read_tape, read_text, updated_tape
from .player import Live, Player


@functools.cache
def _recorder() -> InMemoryRecorder:
    """One for all tapes, so that a tape holds no thread and need not be closed."""
    return InMemoryRecorder(content_capture="DISABLED")


class Tape:
    """A recorded session that answers a test's model calls and tools.

    Inside a `with` block it answers those of the whole process, and at the block's end it verifies.
    """

    def __init__(self, path: Path, **options: Any) -> None:
        self._path, self._text = path.absolute(), read_text(path)
        session_id, self._steps = read_tape(self._text)
        self.session = _recorder().session(session_id)
        """Outside a `with` block, run the application in `use_session(tape.session)`."""
        self.user_messages: list[str] = [step["user"] for step in self._steps if "user" in step]
        """What the user said, in order."""
        self._player = self.session._scope.trace.tape = Player(self.session, self._steps, **options)
        self.requests: list[Json] = self._player.requests
        """The body of each request that the application has sent."""
        self._exits, self._settings = contextlib.ExitStack(), Settings(Faults(None))
        keep_tap()

    def http_client(self, *, base: Any = None, **options: Any) -> httpx2.Client:
        """A client whose every request the tape answers, with `capture_http_client`'s options."""
        return new_client(httpx2.Client, base, self._tap, options)

    def async_http_client(self, *, base: Any = None, **options: Any) -> httpx2.AsyncClient:
        """`http_client` for an async client."""
        return new_client(httpx2.AsyncClient, base, self._tap, options)

    def _tap(self, request: httpx2.Request) -> Exchange:
        return Exchange(request, None, self._settings, self._player)

    def verify(self) -> None:
        """Raises `TAPE_MISMATCH` for the first difference, or for a call that was never made."""
        self._player.verify()
        if updates := self._player.updates:
            self._path.write_bytes(updated_tape(self._text, self._steps, updates).encode())

    def __enter__(self) -> "Tape":
        keep_tap()
        self._threads = set(threading.enumerate())
        open_tapes.append(self._player)
        self._exits.callback(open_tapes.remove, self._player)
        self._exits.enter_context(use_session(self.session))
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        late_threads.update(dict.fromkeys(set(threading.enumerate()) - self._threads, self._player))
        self._exits.close()
        # A difference is the cause of whatever the application then raised, so it is raised too.
        if error is None or (isinstance(error, Exception) and self._player.failure):
            self.verify()


def load_tape(
    path: str | os.PathLike[str],
    *,
    ignore: Collection[str | re.Pattern[str]] = (),
    match: Literal["equal", "order"] = "equal",
    run_tools: Collection[str] = (),
    live: Live | None = None,
) -> Tape:
    """Loads a file that `nexus tape` made. Each test loads its own, since a tape plays once.

    `ignore` lists what may vary: JSON pointers, in which `*` is any one key, and compiled patterns
    of text. With `match="order"`, the replies come in their order, whatever was sent. `run_tools`
    names the tools that really run.
    """
    return Tape(Path(path), ignore=ignore, match=match, run_tools=run_tools, live=live)
