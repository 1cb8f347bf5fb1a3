"""The one way from a model call to the spool.

The capture mode and the hooks apply here, to bodies that `read_body` has masked, and to failures,
which are masked here.
"""

import contextlib
import json
import time
from typing import NamedTuple

from ..._intake.conversations import digest
from ..._intake.ids import random_hex
from ..._intake.secrets import mask_secrets
from ..._intake.trace import Scope
from ..._protocol.ai_events import MODEL_PIECE, MODEL_REQUESTED, AiEvent, Json, model_failed_event
from ..._protocol.errors import NexusError
from ..._protocol.span import ABSENT, MAX_BODY_BYTES, ContentCapture
from ..._runtime.error_listener import ErrorHandler, logger
from .._parts.earlier_bodies import Encoder
from .._parts.fields import CallBody, Field, fields_in, join_fields, length_of
from .._parts.json_text import write_json
from .._parts.large_values import encode_mended, store_in_pieces, within_call_limit
from .._providers.provider import ModelApi
from .new_events import CallHistory

# Enough for any explanation, and less than a proxy's whole error page.
_MAX_ERROR_CODE_POINTS = 2000


def _warn(error: Exception) -> None:
    logger.warning("nexus: could not record part of a model call: %s", error)


class Faults:
    """Keeps faults in recording away from the application, and tells its `on_error` of them.

    Use it in a `with` statement around each step of recording.
    """

    def __init__(self, on_error: ErrorHandler | None) -> None:
        self._on_error = on_error or _warn
        self._told: set[str] = set()

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> bool:
        if isinstance(error, Exception):
            self.tell(error)
        return isinstance(error, Exception)

    def tell(self, error: Exception) -> None:
        # If the application's handler fails too, there is nobody left to tell.
        with contextlib.suppress(Exception):
            self._on_error(error)

    def tell_once(self, notice: tuple[str, str]) -> None:
        """For a code and a message that would be the same at every call."""
        if notice[0] not in self._told:
            self._told.add(notice[0])
            self.tell(NexusError(*notice))


class Settings(NamedTuple):
    faults: Faults
    # Whether `model.requested` and `model.completed` have their bodies.
    keeps_bodies: bool = True


class CallWriter:
    """Queues the events of one call, each with the time `at` which it occurred. None raises."""

    def __init__(self, scope: Scope, settings: Settings, api: ModelApi) -> None:
        # False for a call that may be another user's.
        self.keeps_content = True
        self._scope = scope
        self._trace = scope.trace
        self._capture = scope.trace.intake.capture
        self._faults, self._keeps_bodies = settings
        self._api = api
        # What all its events carry in `nexus.ai`.
        self.ai = scope.agent | {"call": random_hex(8)}

    def event(self, event: AiEvent, at: str, ai: Json, span: str | None = None) -> None:
        def write() -> None:
            capture: ContentCapture = "DISABLED"
            text = None
            # A body that is refused still leaves its event in the timeline.
            with self._faults:
                if self.keeps_content:
                    capture, kept = self._capture.apply(self._trace.session_id, *event)
                    text = None if kept is ABSENT else encode_mended(kept, MAX_BODY_BYTES[capture])
            self._trace.write_patiently(event[:2], capture, text, at, self.ai | ai, span)

        # Its text is weighed with the body that it came from.
        self._trace.write_soon(write, 0, self._faults.tell)

    def failure(self, failure: Json, secrets: list[str], model: object, at: str, ai: Json) -> str:
        """Gives the event's span ID."""
        error, span = dict(failure), random_hex(8)
        self._trace.intake.secrets.add(self._trace.session_id, secrets, error["message"])
        for key in ("message", "code", "type", "param", "request_id"):
            if isinstance(error.get(key), str):
                error[key] = mask_secrets(error[key], secrets)[:_MAX_ERROR_CODE_POINTS]
        self.event(model_failed_event(error, model), at, ai, span)
        return span

    def body(self, kind: tuple[str, str], body: CallBody | None, at: str, ai: Json) -> None:
        """Writes `model.requested` or `model.completed`."""
        fields = body.fields if body else None

        def write() -> None:
            capture, kept = self._capture.mode if self.keeps_content else "DISABLED", None
            if fields is not None and capture == "FULL":
                capture = "DISABLED"
                with self._faults:
                    if self._keeps_bodies and (allowed := self._redacted(kind, fields)) is not None:
                        capture = "FULL"
                        kept = within_call_limit(self._masked(allowed))
            if kept is None:
                self._trace.write_patiently(kind, capture, None, at, self.ai | ai)
            else:
                self._write_each_part_once(kind, kept, at, ai)

        self._trace.write_soon(write, length_of(fields or []), self._faults.tell)

    def _masked(self, fields: list[Field]) -> list[Field]:
        secrets, session_id = self._trace.intake.secrets, self._trace.session_id
        if session_id not in secrets:
            return fields
        return fields_in(secrets.mask(session_id, join_fields(fields)))

    def _redacted(self, kind: tuple[str, str], fields: list[Field]) -> list[Field] | None:
        if not self._capture.redacts_calls:
            return fields
        copy = json.loads(join_fields(fields))
        kept = self._capture.redact_call(self._trace.session_id, *kind, copy)
        if kept is ABSENT:
            return None
        try:
            return fields_in(write_json(kept))
        except (TypeError, ValueError, RecursionError):
            message = "redact_call gave no JSON object, so the event has no body"
            self._trace.intake.on_error(NexusError("REDACT_FAILED", message))
            return None

    def _write_each_part_once(
        self, kind: tuple[str, str], fields: list[Field], at: str, ai: Json
    ) -> None:
        now, spans = time.time(), []
        names = {field.name for field in fields}
        stands_alone = not self._api.may_be_repeated(names) or len(names) < len(fields)
        with self._scope.remembered(CallHistory) as history:
            candidates = history.bodies.candidates(now, self._trace.intake.rejected)

        def write_piece(text: str) -> str:
            spans.append(self._trace.write_patiently(MODEL_PIECE, "FULL", text, at, self.ai))
            return spans[-1]

        encoder = Encoder([] if stands_alone else candidates, now)
        text = store_in_pieces(encoder.encode(self._api.name, fields), write_piece)
        spans.append(self._trace.write_patiently(kind, "FULL", text, at, self.ai | ai))
        place = {"operation": self._trace.operation_id, "span": spans[-1]}
        encoder.digested.source = place | {"digest": digest(text).hex()}
        if not stands_alone:
            with self._scope.remembered(CallHistory) as history:
                history.bodies.add(encoder.digested, kind == MODEL_REQUESTED, spans, now)
