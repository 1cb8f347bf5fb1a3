import {
  isIdentifier,
  isOperationId,
  isShortString,
  isSpanId,
  isTraceId,
  MAX_IDENTIFIER_BYTES,
  MAX_SHORT_STRING_BYTES,
  textRule,
} from '@rainlib/nexus-sdk/internal';
import { z } from 'zod';

// The SDK's rules, wrapped for use in envelopes and queries.

const SHORT_RULE = textRule(MAX_SHORT_STRING_BYTES);
const IDENTIFIER_RULE = textRule(MAX_IDENTIFIER_BYTES);

export const shortString = z.string().refine(isShortString, SHORT_RULE);
/** A short string, or empty for none. */
export const label = z.string().refine((text) => text === '' || isShortString(text), SHORT_RULE);
export const identifier = z.string().refine(isIdentifier, IDENTIFIER_RULE);
export const operationId = z.string().refine(isOperationId, `${IDENTIFIER_RULE}, and not . or ..`);
export const traceId = z
  .string()
  .refine(isTraceId, 'must be 32 lowercase hex digits, not all zero');
export const spanId = z.string().refine(isSpanId, 'must be 16 lowercase hex digits, not all zero');
export const status = z.enum(['RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED']);

/** The start of a name may end in a space, as a whole name may not. */
export const prefix = z
  .string()
  .refine((text) => isShortString(text) || isShortString(`${text}.`), SHORT_RULE);

export function wholeNumberText(min: number, max: number) {
  const rule = `must be a whole number from ${min} to ${max}`;
  return z
    .string()
    .regex(/^\d+$/, rule)
    .transform(Number)
    .pipe(z.number(rule).min(min, rule).max(max, rule));
}
