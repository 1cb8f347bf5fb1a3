export { MAX_REQUEST_BYTES, OtlpError } from './limits.js';
export type { Part } from './part.js';
export { parseContent } from './read/messages.js';
export { Notes, readRequest } from './read/read-request.js';
export { skeletonOf, workingWeight } from './read/shrink.js';
export { isOtlpRequest, SessionMapper } from './sessions.js';
export type { MappedSpan } from './trace/event-writer.js';
export { mapTrace } from './trace/map-trace.js';
export { placeSpans, stillToCome } from './trace/place.js';
export { mergeStates, newSessionState, type SessionState } from './trace/session-state.js';
export { snapshotOf, storedSpanOf } from './trace/snapshot.js';
export {
  type Context,
  type Group,
  groupKey,
  groupOf,
  type PlacedSpan,
  type SessionName,
  type StoredSpan,
  sessionKey,
} from './trace/span.js';
export {
  encodingOf,
  OTLP_JSON,
  type PartialSuccess,
  PROTOBUF,
} from './wire/encoding.js';
export type { Signal } from './wire/protobuf.js';
