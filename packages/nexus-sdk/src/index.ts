export type { Batch, BatchSender, FormerSettings } from './client/batch-sender.js';
export { NexusClient } from './client/client.js';
export type * from './client/list-options.js';
export type * from './client/types.js';
export { memorySpool } from './delivery/memory-spool.js';
export type { ErrorContext } from './delivery/on-error.js';
export type {
  BuiltInSpool,
  SettledElsewhere,
  Spool,
  SpoolCounts,
  SpoolLease,
  SpoolRow,
  SpoolVerdict,
} from './delivery/spool.js';
export {
  type EvidenceAcknowledgement,
  type EvidenceBatchResult,
  validateEvidenceAck,
} from './protocol/ack.js';
export { type EvidenceItem, encodeEvidenceBatch } from './protocol/batch.js';
export { evidenceBatchKey } from './protocol/derived-ids.js';
export { type ErrorCode, NexusError, type RefusalReason } from './protocol/errors.js';
export type { JsonValue } from './protocol/payload.js';
export { type ReplayEvent, replayEventSpan } from './protocol/replay-event.js';
export type { ContentCapture, ReplayMetadata, Span, SpanStatus } from './protocol/span.js';
export { toJsonValue } from './protocol/to-json-value.js';
export { bindSession, currentSession, withSession } from './recorder/ambient-session.js';
export { Recorder } from './recorder/recorder.js';
export type { Session } from './recorder/session.js';
export type * from './recorder/types.js';
export type * from './session/events.js';
export { readBoundedText } from './transport/reply-body.js';
