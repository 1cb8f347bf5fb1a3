import enum
from typing import Final, Literal, TypedDict

from .limits import MAX_FULL_BODY_BYTES, MAX_REDACTED_BODY_BYTES
from .text import compact_json

ContentCapture = Literal["DISABLED", "DIGEST_ONLY", "REDACTED", "FULL"]

# The most body bytes that each capture mode allows.
MAX_BODY_BYTES = {
    "DISABLED": 0,
    "DIGEST_ONLY": 0,
    "REDACTED": MAX_REDACTED_BODY_BYTES,
    "FULL": MAX_FULL_BODY_BYTES,
}
CAPTURE_RULE = "must be DISABLED, DIGEST_ONLY, REDACTED or FULL"

# The attribute that holds the replay metadata.
REPLAY_ATTRIBUTE = "nexus.replay"


class _Absent(enum.Enum):
    ABSENT = enum.auto()

    def __repr__(self) -> str:
        return "ABSENT"


# A payload that was not given. None is a payload: it records JSON null.
ABSENT: Final = _Absent.ABSENT


class _RequiredSpan(TypedDict):
    trace_id: str
    span_id: str
    span_key: str
    name: str
    kind: str
    status: Literal["RUNNING", "SUCCEEDED", "FAILED", "CANCELLED"]
    sequence_no: int
    started_at: str
    attributes_json: str
    content_capture: ContentCapture


class Span(_RequiredSpan, total=False):
    """A span as it travels. `output_preview` is the body, as JSON text."""

    parent_span_id: str
    ended_at: str
    output_preview: str
    output_digest: str


def add_attribute(span: Span, name: str, value: object) -> Span:
    span["attributes_json"] = f'{span["attributes_json"][:-1]},"{name}":{compact_json(value)}}}'
    return span
