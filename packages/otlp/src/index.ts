export { MAX_REQUEST_BYTES } from './limits.js';
export {
  type Encoding,
  encodingOf,
  OTLP_JSON,
  type PartialSuccess,
  PROTOBUF,
} from './wire/encoding.js';
export { OtlpError } from './wire/errors.js';
export type { Signal } from './wire/schema.js';
