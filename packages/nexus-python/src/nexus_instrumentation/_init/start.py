"""Whatever is missing or wrong costs some of the recording, and gets one line in the log."""

import contextlib
import multiprocessing
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from .._client.client import NexusClient
from .._delivery.transport import FormerClient, RecorderClient
from .._intake.capture_rule import CaptureRule, Redact
from .._protocol.ack import Batch, EvidenceBatchResult, batch_result
from .._protocol.errors import NexusError
from .._protocol.labels import GivenLabels, check_labels
from .._protocol.span import ContentCapture
from .._recorder.recorder import DEFAULT_FLUSH_TIMEOUT_MS, FlushResult, Recorder
from .._runtime.error_listener import ErrorListener, OnError, logger
from .._session.session import Session
from .._spool.memory_spool import DEFAULT_MAX_BYTES, MemorySpool, memory_spool
from .._spool.spool import Spool, SpoolRow
from .._spool.sqlite_spool import open_spool
from .process_tap import open_tap

T = TypeVar("T")

# A handler that streams may return long before its first model call, but not this long.
_NO_TAP_WAIT_S = 10
_NO_TAP = (
    "CAPTURE_NO_TAP",
    "a session ended, and the tap has seen no model call. If it made one, give its client "
    "capture_http_client(), or for Bedrock capture_bedrock(client)",
)
_OWNER_ONLY = 0o700

# Each open recorder, with what it was made from.
_open: dict[Recorder, object] = {}


class _Nowhere(MemorySpool):
    """The spool and the sender of a recorder that takes every event, and keeps none."""

    def __init__(self) -> None:
        super().__init__(DEFAULT_MAX_BYTES)

    def append(self, destination: str, row: SpoolRow) -> None:
        pass

    def send_batch(self, batch: Batch) -> EvidenceBatchResult:
        return batch_result([])


def _keeping_nothing(kind: type[Recorder]) -> Recorder:
    nowhere = _Nowhere()
    recorder = kind(nowhere, spool=nowhere, on_error=lambda _: None)
    recorder._intake.is_off = True
    return recorder


class _ProcessRecorder(Recorder):
    def __init__(self, client: RecorderClient, **options: Any) -> None:
        # Gives the sessions whose own ID is refused.
        self._stand_in: Recorder | None = None
        self._no_tap: threading.Timer | None = None
        self._watched_pid: int | None = None
        super().__init__(client, **options)
        self._intake.on_block_end = self._on_block_end
        self._close_tap = open_tap(self._on_tap_error)

    def session(self, session_id: str | int, **options: Any) -> Session:
        try:
            return super().session(session_id, **options)
        except NexusError as error:
            if options.pop("labels", None):
                session = self.session(session_id, **options)
                if not session._scope.trace.is_stand_in:
                    loss = f"a session's labels are left out: {error.message}"
                    self._on_error.once((error.code, loss))
                return session
            self._on_error.once((error.code, f"a session is not recorded: {error.message}"))
        self._stand_in = self._stand_in or _keeping_nothing(Recorder)
        session = self._stand_in.session("unrecorded")
        session._scope.trace.is_stand_in = True
        return session

    def _on_tap_error(self, error: Exception) -> None:
        if not isinstance(error, NexusError):
            error = NexusError(
                "CAPTURE_UNSUPPORTED", f"part of a model call was not recorded ({error!r})"
            )
        self._on_error(error)

    def _deliver_at_worker_exit(self) -> None:
        threading.main_thread().join()
        # Not a close, since the worker's other threads may still record.
        self._flush(DEFAULT_FLUSH_TIMEOUT_MS, unless_stalled=True)

    def _on_block_end(self) -> None:
        # A worker of `multiprocessing` skips exit handlers, but waits for its threads.
        if self._watched_pid != os.getpid() and multiprocessing.parent_process():
            self._watched_pid = os.getpid()
            with contextlib.suppress(RuntimeError):
                threading.Thread(target=self._deliver_at_worker_exit, daemon=False).start()
        if not (self._no_tap or self._intake.has_seen_call or self._intake.is_off):
            self._no_tap = timer = threading.Timer(_NO_TAP_WAIT_S, self._tell_if_no_call)
            timer.daemon = True
            timer.start()

    def _tell_if_no_call(self) -> None:
        if not self._intake.has_seen_call:
            self._on_error.once(_NO_TAP)

    def _close(self, timeout_ms: float, unless_stalled: bool) -> FlushResult:
        _open.pop(self, None)
        self._close_tap()
        if self._no_tap:
            self._no_tap.cancel()
            self._tell_if_no_call()
        if self._stand_in:
            self._stand_in.close()
        return super()._close(timeout_ms, unless_stalled)


def _attempt(loss: str, make: Callable[[], T]) -> T | None:
    """Gives what `make` gives, or else logs what is lost and why."""
    try:
        return make()
    except Exception as error:
        logger.warning("nexus: %s (%s)", loss, error)
        return None


def _open_default_spool() -> Spool:
    named = (Path(os.environ.get(name, "")) for name in ("XDG_STATE_HOME", "LOCALAPPDATA"))
    folder = (next(filter(Path.is_absolute, named), None) or Path.home() / ".local/state") / "nexus"
    folder.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
    return open_spool(folder / "spool.db")


def _capture_mode(options: dict[str, Any]) -> ContentCapture:
    mode: Any = options["content_capture"] or os.environ.get("NEXUS_CONTENT_CAPTURE")
    fix = 'pass content_capture="FULL" to init, or set NEXUS_CONTENT_CAPTURE=FULL'
    if not mode:
        logger.warning("nexus: no text is kept, since no capture mode was chosen; %s", fix)
        return "DISABLED"
    hooks = options["redact"], options["redact_call"]
    rule = _attempt(
        f"no text is kept; {fix}", lambda: CaptureRule(mode, *hooks, ErrorListener(None))
    )
    return rule.mode if rule else "DISABLED"


def _recording(client: RecorderClient | None, options: dict[str, Any]) -> Recorder | None:
    if os.environ.get("NEXUS_DISABLED", "").lower() in ("1", "true"):
        logger.warning("nexus: nothing is recorded, since NEXUS_DISABLED is set")
        return None
    if client is None and not any(map(os.environ.get, ("NEXUS_BASE_URL", "NEXUS_API_KEY"))):
        logger.warning(
            "nexus: nothing is recorded; to record, set NEXUS_BASE_URL and NEXUS_API_KEY"
        )
        return None
    client = NexusClient() if client is None else client
    in_memory = "events wait in memory, where a crash loses them; to choose, pass a spool"
    chosen = {
        "content_capture": _capture_mode(options),
        "labels": _attempt(
            "the labels of init are left out", lambda: check_labels(options["labels"] or {})
        ),
        "spool": options["spool"] or _attempt(in_memory, _open_default_spool) or memory_spool(),
    }
    return _ProcessRecorder(client, **options | chosen)


def init(
    client: RecorderClient | None = None,
    *,
    spool: Spool | None = None,
    content_capture: ContentCapture | None = None,
    redact: Redact | None = None,
    redact_call: Redact | None = None,
    labels: GivenLabels | None = None,
    on_error: OnError | None = None,
    adopt: bool = False,
    adopt_from: FormerClient | None = None,
) -> Recorder:
    """Makes a recorder from the `NEXUS_*` variables, and taps the whole process until it is closed.

    Each model call that is made inside `use_session` is then recorded. The options are those of
    `Recorder`. It never raises: with no server, the recorder keeps nothing, and the log says why.
    """
    options = {
        "spool": spool,
        "content_capture": content_capture,
        "redact": redact,
        "redact_call": redact_call,
        "labels": labels,
        "on_error": on_error,
        "adopt": adopt,
        "adopt_from": adopt_from,
    }
    variables = {name: value for name, value in os.environ.items() if name.startswith("NEXUS_")}
    made_from = (client, options | {"labels": repr(labels)}, variables)
    # A module that is run again, as in a notebook, gets the recorder that it had.
    recorder = next((each for each, its in _open.copy().items() if its == made_from), None)
    recorder = recorder or _attempt("nothing is recorded", lambda: _recording(client, options))
    recorder = recorder or _keeping_nothing(_ProcessRecorder)
    _open[recorder] = made_from
    return recorder
