import time
from collections.abc import Callable

from ..._protocol.ai_events import MODEL_PIECE, MODEL_REQUESTED, AiEvent, Json
from ..._protocol.compact_json import compact_json
from ..._protocol.errors import NexusError
from ..._protocol.payload import encode_payload
from ..._protocol.span import ABSENT, MAX_BODY_BYTES, ContentCapture
from ..._recorder.trace import Scope
from ..._recorder.types import RecordedEvent, RedactContext
from .._parts.body_memory import stored_body
from .._parts.fields import Field, fields_in, join_fields, repeats_name
from .._parts.json_text import join_surrogates, write_json
from .._parts.pieces import body_digest, store_in_pieces, within_call_limit
from .._parts.references import encode_with_references
from .._parts.shrink import shrink
from .call_memory import calls_of
from .faults import Faults


def _encode_mended(payload: object, max_bytes: int) -> str:
    """The payload as text, mended if it has half a surrogate pair or is too large."""
    try:
        return encode_payload(payload, max_bytes)
    except NexusError as refusal:
        if refusal.reason not in ("payload_size", "payload_unicode"):
            raise
    text = join_surrogates(compact_json(payload), "replace")
    return encode_payload(shrink(text, max_bytes), max_bytes)


class CallWriter:
    """Writes the events of one moment in a call: its start, or its end. No method raises."""

    def __init__(self, scope: Scope, faults: Faults, call_id: str | None, at: str) -> None:
        self._scope = scope
        self._trace = scope.trace
        self._capture = scope.trace.intake.capture
        self._faults = faults
        self._ai = scope.agent | {"call": call_id} if call_id else scope.agent
        self._at = at

    def soon(self, step: Callable[[], None], size: int) -> None:
        """Runs a step that calls the other methods, without holding up the model call."""
        with self._faults:
            self._trace.write_soon(step, size)

    def event(self, event: AiEvent, ai: Json | None = None) -> None:
        type, schema, payload = event
        capture, kept = self._capture.apply(self._trace.session_id, type, schema, payload)
        text = None
        # A body that is refused still leaves its event in the timeline.
        with self._faults:
            text = None if kept is ABSENT else _encode_mended(kept, MAX_BODY_BYTES[capture])
        with self._faults:
            self._write((type, schema), capture, text, ai)

    def body(
        self, kind: tuple[str, str], api: str, fields: list[Field] | None, ai: Json | None = None
    ) -> None:
        """Writes `model.requested` or `model.completed`."""
        capture, kept = self._capture.mode, None
        if fields is not None and capture == "FULL":
            capture = "DISABLED"
            with self._faults:
                if (allowed := self._redacted(kind, fields)) is not None:
                    capture = "FULL"
                    kept = within_call_limit(allowed)
        with self._faults:
            if kept is None:
                self._write(kind, capture, None, ai)
            else:
                self._write_each_part_once(kind, api, kept, ai)

    def _redacted(self, kind: tuple[str, str], fields: list[Field]) -> list[Field] | None:
        if not self._capture.redacts_calls:
            return fields
        context = RedactContext(self._trace.session_id, *kind)
        kept = self._capture.redact_call(join_fields(fields), context)
        if kept is ABSENT:
            return None
        try:
            return fields_in(write_json(kept))
        except (TypeError, ValueError, RecursionError):
            message = "redact_call gave no JSON object, so the event has no body"
            self._trace.intake.on_error(NexusError("REDACT_FAILED", message))
            return None

    def _write_each_part_once(
        self, kind: tuple[str, str], api: str, fields: list[Field], ai: Json | None
    ) -> None:
        now = time.time()
        with self._scope.conversation() as conversation:
            candidates = calls_of(conversation).bodies.candidates(now)
        text, used = encode_with_references(api, fields, candidates)
        text = store_in_pieces(text, lambda piece: self._write(MODEL_PIECE, "FULL", piece).span_id)
        event = self._write(kind, "FULL", text, ai)
        if repeats_name(fields):
            return
        place = {"operation": event.operation_id, "span": event.span_id}
        since = min([now, *(earlier.since for earlier in used)])
        body = stored_body(place | {"digest": body_digest(text)}, fields, since)
        with self._scope.conversation() as conversation:
            bodies = calls_of(conversation).bodies
            (bodies.add_request if kind == MODEL_REQUESTED else bodies.add_reply)(body)

    def _write(
        self,
        kind: tuple[str, str],
        capture: ContentCapture,
        text: str | None,
        ai: Json | None = None,
    ) -> RecordedEvent:
        attribute = self._ai | ai if ai else self._ai
        try:
            return self._trace.write(*kind, capture, ABSENT, attribute, text, occurred_at=self._at)
        except NexusError:
            self._trace.intake.count_refusal()
            raise
