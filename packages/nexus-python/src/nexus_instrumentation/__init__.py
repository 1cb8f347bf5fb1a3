"""Record what an AI agent did as immutable events, and lose none of them."""

from . import replay
from ._client.client import AsyncNexusClient, NexusClient
from ._client.lists import SessionFilters
from ._client.types import (
    AiMetadata,
    Erasure,
    HeldSession,
    MeteringSpanReply,
    NotSearched,
    Operation,
    Page,
    RemainingPart,
    ReplayMetadata,
    ReportResult,
    ScoreStats,
    SearchHit,
    SearchPage,
    SessionContent,
    SessionEvent,
    SessionSummary,
    SlowestCall,
    SpanContent,
    Stats,
    StatsRow,
    TraceSummary,
)
from ._delivery.transport import FormerClient
from ._init.start import init
from ._intake.capture_rule import RedactContext
from ._intake.trace import RecordedEvent
from ._protocol.ack import (
    Batch,
    BatchRow,
    BatchSender,
    EvidenceAcknowledgement,
    EvidenceBatchResult,
    validate_evidence_ack,
)
from ._protocol.batch import EvidenceItem, encode_evidence_batch
from ._protocol.derived_ids import evidence_batch_key
from ._protocol.errors import ErrorCode, NexusError, RefusalReason
from ._protocol.replay_event import replay_event_span
from ._protocol.span import ContentCapture, Span
from ._protocol.to_json_value import to_json_value
from ._recorder.recorder import FlushResult, Recorder, RecorderStats
from ._session.session import Session
from ._session.use_session import bind_session, current_session, use_session
from ._spool.memory_spool import memory_spool
from ._spool.spool import SettledElsewhere, Spool, SpoolCounts, SpoolLease, SpoolRow, SpoolVerdict
from ._spool.sqlite_spool import open_spool
from ._tools.capture_tools import capture_tool, capture_tools
from ._tools.run_tool import current_call_id

__all__ = [
    "AiMetadata",
    "AsyncNexusClient",
    "Batch",
    "BatchRow",
    "BatchSender",
    "ContentCapture",
    "Erasure",
    "ErrorCode",
    "EvidenceAcknowledgement",
    "EvidenceBatchResult",
    "EvidenceItem",
    "FlushResult",
    "FormerClient",
    "HeldSession",
    "MeteringSpanReply",
    "NexusClient",
    "NexusError",
    "NotSearched",
    "Operation",
    "Page",
    "RecordedEvent",
    "Recorder",
    "RecorderStats",
    "RedactContext",
    "RefusalReason",
    "RemainingPart",
    "ReplayMetadata",
    "ReportResult",
    "ScoreStats",
    "SearchHit",
    "SearchPage",
    "Session",
    "SessionContent",
    "SessionEvent",
    "SessionFilters",
    "SessionSummary",
    "SettledElsewhere",
    "SlowestCall",
    "Span",
    "SpanContent",
    "Spool",
    "SpoolCounts",
    "SpoolLease",
    "SpoolRow",
    "SpoolVerdict",
    "Stats",
    "StatsRow",
    "TraceSummary",
    "bind_session",
    "capture_tool",
    "capture_tools",
    "current_call_id",
    "current_session",
    "encode_evidence_batch",
    "evidence_batch_key",
    "init",
    "memory_spool",
    "open_spool",
    "replay",
    "replay_event_span",
    "to_json_value",
    "use_session",
    "validate_evidence_ack",
]
