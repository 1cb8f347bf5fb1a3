export { MAX_REQUEST_BYTES } from './limits.js';
export type { Content, Outline, Part } from './part.js';
export { Notes } from './read/notes.js';
export { readRequest } from './read/read-request.js';
export { skeletonOf } from './read/skeleton.js';
export { workingWeight } from './read/weight.js';
export { isOtlpRequest, SessionMapper } from './sessions.js';
export type { MappedSpan } from './trace/event-writer.js';
export { type Lack, lackOf } from './trace/lack.js';
export {
  givesEvents,
  mapTrace,
  type SessionName,
  sessionKey,
  sessionOf,
} from './trace/map-trace.js';
export { newMemory, type SessionMemory } from './trace/memory.js';
export { type PlacedSpan, placeSpans, type StoredSpan } from './trace/place.js';
export { snapshotOf, storedContext } from './trace/snapshot.js';
export {
  type Encoding,
  encodingOf,
  OTLP_JSON,
  type PartialSuccess,
  PROTOBUF,
} from './wire/encoding.js';
export { OtlpError } from './wire/errors.js';
export type { Signal } from './wire/schema.js';
