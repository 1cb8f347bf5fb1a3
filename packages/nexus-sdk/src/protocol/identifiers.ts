import { NexusError } from './errors.js';
import { MAX_IDENTIFIER_BYTES, MAX_SHORT_STRING_BYTES } from './limits.js';
import { fitsUtf8 } from './utf8.js';

// Unicode's White_Space set, which is not the one that `trim` and `\s` use.
const OUTER_WHITESPACE = /^\p{White_Space}+|\p{White_Space}+$/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const FORBIDDEN = /^\p{White_Space}|[\0-\x1f\x7f\p{Surrogate}]|\p{White_Space}$/u;
// Nearly every identifier is this, and needs no closer look.
const VISIBLE_ASCII = /^[!-~]+$/;
const TRACE_ID = /^(?!0+$)[0-9a-f]{32}$/;
const SPAN_ID = /^(?!0+$)[0-9a-f]{16}$/;
const OUTPUT_DIGEST = /^sha256:[0-9a-f]{64}$/;

export function textRule(maxBytes: number): string {
  return `must be 1 to ${maxBytes} bytes of valid Unicode, with no control character and no whitespace at either end`;
}

export function hexRule(digits: number): string {
  return `must be ${digits} lowercase hex digits, not all zero`;
}

export const SEQUENCE_RULE = 'must be a whole number from 1 to 2^53-1';

function isText(value: unknown, maxBytes: number): value is string {
  if (typeof value !== 'string' || value === '' || value.length > maxBytes) return false;
  return VISIBLE_ASCII.test(value) || (!FORBIDDEN.test(value) && fitsUtf8(value, maxBytes));
}

export function trimWhitespace(text: string): string {
  return text.replace(OUTER_WHITESPACE, '');
}

/** Users' IDs are often whole numbers, which stand for their digits. */
export function idText<Other>(id: Other | number | bigint): Other | string {
  return typeof id === 'bigint' || Number.isSafeInteger(id) ? String(id) : (id as Other);
}

export function isIdentifier(value: unknown): value is string {
  return isText(value, MAX_IDENTIFIER_BYTES);
}

/** An operation ID travels in a path, where URL parsers resolve `.` and `..` away. */
export function isOperationId(value: unknown): value is string {
  return isIdentifier(value) && value !== '.' && value !== '..';
}

export function isShortString(value: unknown): value is string {
  return isText(value, MAX_SHORT_STRING_BYTES);
}

/** An event key may be padded: it is echoed as sent, and trimmed to identify the event. */
export function isEventKey(value: unknown): value is string {
  if (isShortString(value)) return true;
  return (
    typeof value === 'string' &&
    fitsUtf8(value, MAX_SHORT_STRING_BYTES) &&
    isShortString(trimWhitespace(value))
  );
}

export function isTraceId(value: unknown): value is string {
  return typeof value === 'string' && TRACE_ID.test(value);
}

export function isSpanId(value: unknown): value is string {
  return typeof value === 'string' && SPAN_ID.test(value);
}

export function isSequence(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 1;
}

export function isOutputDigest(value: unknown): value is string {
  return typeof value === 'string' && OUTPUT_DIGEST.test(value);
}

export function invalidRequest(field: string, rule: string): NexusError {
  return new NexusError('REQUEST_INVALID', `${field} ${rule}`);
}

export function checkOperationId(operationId: string): void {
  if (isOperationId(operationId)) return;
  throw invalidRequest('operationId', `${textRule(MAX_IDENTIFIER_BYTES)}, and not "." or ".."`);
}

/** Gives undefined for no customer. */
export function customerText(given: string | number | bigint | undefined): string | undefined {
  const customer = idText(given ?? '');
  if (customer === '') return undefined;
  if (isShortString(customer)) return customer;
  throw invalidRequest('customerAccountId', textRule(MAX_SHORT_STRING_BYTES));
}
