import {
  isIdentifier,
  isOperationId,
  isShortString,
  isSpanId,
  isTimestamp,
  isTraceId,
  MAX_IDENTIFIER_BYTES,
  MAX_SHORT_STRING_BYTES,
  textRule,
} from '@rainlib/nexus-sdk/internal';
import { z } from 'zod';
import { sortableTime } from '../store/instant.js';
import { invalid } from './refusal.js';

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
  .refine(isTraceId, 'must be 32 lowercase hex digits, not all zero')
  .meta({ pattern: '^[0-9a-f]{32}$' });
export const spanId = z
  .string()
  .refine(isSpanId, 'must be 16 lowercase hex digits, not all zero')
  .meta({ pattern: '^[0-9a-f]{16}$' });
export const status = z.enum(['RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED']);
export const traceStatus = z.enum([...status.options, 'UNFINISHED']);

export const timestamp = z
  .string()
  .refine(
    isTimestamp,
    'must be a timestamp such as 2026-03-01T10:00:00Z; in a query, write + as %2B',
  )
  .meta({ format: 'date-time' });
export const flagText = z.enum(['true', 'false']).transform((text) => text === 'true');
export const offset = wholeNumberText(0, Number.MAX_SAFE_INTEGER);

/** The parameters by which any read is narrowed. */
export const customerChoice = z.object({
  customer_account_id: shortString.optional(),
  without_customer: flagText.optional().describe('Only the rows that have no customer'),
});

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

/** Names that people guess, and what they mean. Ignoring one would return rows that were not wanted. */
const WRONG_GUESSES = {
  customer: 'customer_account_id',
  customer_id: 'customer_account_id',
  customerAccountId: 'customer_account_id',
  from: 'since',
  to: 'until',
};

/** `known` are the route's parameters, if it may lack the one that was meant. */
export function refuseWrongGuesses(isGiven: (name: string) => boolean, known?: string[]): void {
  for (const [guess, meant] of Object.entries(WRONG_GUESSES)) {
    if (!isGiven(guess)) continue;
    const where =
      !known || known.includes(meant) ? '' : ', which only /sessions and its search take';
    throw invalid(`${guess} is not a filter; use ${meant}${where}`);
  }
}

/** The filters that the session list and search share. A query and a body spell a boolean apart. */
export function sessionFilter<Flag extends z.ZodType<boolean>>(flag: Flag) {
  return z
    .object({
      q: prefix.optional().describe('The start of a session ID'),
      type: shortString.optional().describe('Only sessions with an event of this type'),
      session_id: identifier.optional(),
      failed: flag.optional().describe('Only sessions with a failure, or only those without'),
      since: timestamp.optional().describe('Only sessions whose last event is at or after this'),
      until: timestamp.optional().describe('Only sessions whose first event is at or before this'),
    })
    .refine(({ since, until }) => !until || sortableTime(since) <= sortableTime(until), {
      path: ['until'],
      error: 'must not be before since',
    });
}
