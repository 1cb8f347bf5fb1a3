// The protocol's rules, for the server and the console. Outside semver: anything here may change.

export * from './capture/internal.js';
export { readSessionContent, wireName } from './client/replies.js';
export * from './protocol/ai-events.js';
export { blockText } from './protocol/block-text.js';
export {
  type CheckedSpan,
  checkSpan,
  readReplayMetadata,
} from './protocol/check-span.js';
export { deriveSpanId, deriveTraceId, hashParts } from './protocol/derived-ids.js';
export * from './protocol/difference.js';
export {
  isEventKey,
  isIdentifier,
  isOperationId,
  isShortString,
  isSpanId,
  isTraceId,
  textRule,
  trimWhitespace,
} from './protocol/identifiers.js';
export * from './protocol/json-edits.js';
export { isJsonObject, type JsonObject } from './protocol/json-object.js';
export { countJsonValues, isNumberWord, JsonTokens, jsonMembers } from './protocol/json-tokens.js';
export * from './protocol/labels.js';
export * from './protocol/limits.js';
export { replaySpanFromText } from './protocol/replay-event.js';
export { textDigest } from './protocol/sha256.js';
export {
  checkStrictJson,
  decodeUtf8,
  parseStrictJson,
  StrictJsonError,
} from './protocol/strict-json.js';
export * from './protocol/tape-file.js';
export { type Instant, isTimestamp, parseTimestamp } from './protocol/timestamp.js';
export { fitsUtf8, utf8Length } from './protocol/utf8.js';
export {
  canonicalJson,
  endingOfThrow,
  isMcpFailure,
  outcomeDigest,
  outcomeDigests,
  reportsFailure,
} from './tools/outcomes.js';
export { toolSignature } from './tools/tool-calls.js';
