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
import * as z from 'zod';
import { sortableTime } from '../store/instant.js';
import { labelNameIn, parseLabelTest, parseScoreTest } from '../store/lists/session-filter.js';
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
      !known || known.includes(meant) ? '' : ', which only /sessions, its search and /stats take';
    throw invalid(`${guess} is not a filter; use ${meant}${where}`);
  }
}

/** Each is a look-up for every session that a list passes. */
const MAX_LABEL_TESTS = 16;
const WITHOUT_RULE = 'must be model, agent, tool or label:NAME';

/** One text or several, in an order that equal requests share. */
function testList(parse: (text: string) => unknown, rule: string) {
  return z
    .union([z.array(z.string()), z.string()], `${rule}, or a list of them`)
    .transform((given) => [...new Set([given].flat())].sort())
    .refine(
      (tests) => tests.length <= MAX_LABEL_TESTS,
      `may repeat ${MAX_LABEL_TESTS} times at most`,
    )
    .refine((tests) => tests.every(parse), rule)
    .optional();
}

/** The filters of the session list, stats and search. A query and a body spell some values apart. */
export function sessionFilter<Flag extends z.ZodType<boolean>, Count extends z.ZodType<number>>(
  flag: Flag,
  count: Count,
) {
  return z
    .object({
      q: prefix.optional().describe('The start of a session ID'),
      type: shortString.optional().describe('Only sessions with an event of this type'),
      session_id: identifier.optional(),
      failed: flag.optional().describe('Only sessions with a failure, or only those without'),
      since: timestamp.optional().describe('Only sessions whose last event is at or after this'),
      until: timestamp.optional().describe('Only sessions whose first event is at or before this'),
      label: testList(parseLabelTest, 'must be NAME=VALUE or NAME'),
      score: testList(parseScoreTest, 'must be a name, or a test of one such as thumbs<0'),
      model: shortString.optional().describe('Only sessions with a call of this model'),
      agent: shortString.optional().describe('Only sessions with a model call by this agent'),
      finish: z
        .enum(['stop', 'tool_calls', 'length', 'filtered', 'abandoned', 'other'])
        .optional()
        .describe('Only sessions with a model call that ended so'),
      tool: shortString.optional().describe('Only sessions in which this tool was called'),
      failed_tool: shortString.optional().describe('Only sessions in which this tool failed'),
      min_calls: count.optional().describe('Only sessions with at least this many model calls'),
      called: flag.optional().describe('Only sessions with a model call, or only those without'),
      without: z
        .string()
        .refine((text) => /^(model|agent|tool)$/.test(text) || labelNameIn(text), WITHOUT_RULE)
        .optional()
        .describe(
          'Only sessions that lack label:NAME, or have a call with no model, agent or tool',
        ),
      match: z
        .enum(['all', 'any'])
        .optional()
        .describe('How many of failed_tool, finish and min_calls a session must pass'),
    })
    .refine(({ since, until }) => !until || sortableTime(since) <= sortableTime(until), {
      path: ['until'],
      error: 'must not be before since',
    });
}

export const queryFilter = sessionFilter(flagText, wholeNumberText(0, Number.MAX_SAFE_INTEGER));
