import {
  DEFAULT_PAGE_ROWS,
  fitsUtf8,
  isJsonObject,
  isShortString,
  MAX_PAGE_ROWS,
} from '@rainlib/nexus-sdk/internal';
import * as z from 'zod';
import { findSpanOwners } from '../../store/spans.js';
import { aiOf } from '../../store/stored-event.js';
import { type Caller, namedOnce, readingScope } from '../access/caller.js';
import { expiryCutoff } from '../content-state.js';
import { customerChoice, refuseWrongGuesses, sessionFilter, shortString } from '../fields.js';
import { pageSchema } from '../query/page.js';
import { parseWith } from '../refusal.js';
import type { Endpoint, Service } from '../service.js';
import { ROLES, replayOf } from './event-text.js';
import type { Hit } from './scan.js';

/** Room for a sentence. */
const MAX_TEXT_BYTES = 256;
const LIMIT_RULE = `must be a whole number from 1 to ${MAX_PAGE_ROWS}`;
const COUNT_RULE = 'must be a whole number, 0 or more';
const filterSchema = sessionFilter(z.boolean(), z.int(COUNT_RULE).min(0, COUNT_RULE));

const searchRequest = z.strictObject({
  text: z
    .string()
    .min(1)
    .refine((text) => fitsUtf8(text, MAX_TEXT_BYTES), `must be 1 to ${MAX_TEXT_BYTES} bytes`),
  role: z.enum(ROLES).optional().describe('System prompts are found only if this asks for them'),
  ...filterSchema.shape,
  customer_account_id: shortString.optional(),
  without_customer: z.boolean().optional(),
  limit: z.int(LIMIT_RULE).min(1, LIMIT_RULE).max(MAX_PAGE_ROWS, LIMIT_RULE).optional(),
  cursor: z.string().optional(),
});

const hitSchema = z.object({
  session_id: z.string(),
  customer_account_id: z.string(),
  event_id: z.string(),
  operation_id: z.string(),
  span_id: z.string(),
  type: z.string(),
  role: z.enum(ROLES).optional(),
  tool: z.string().optional(),
  occurred_at: z.string(),
  session_failed: z.boolean(),
  snippet: z.string(),
});

const searchReply = pageSchema(hitSchema).extend({
  scanned: z.int().describe('How many bodies this request read'),
  scanned_to: z.string().optional().describe('The arrival time that it got back to'),
  system_prompts_left_out: z.boolean().describe('Whether this page passed one that matched'),
  not_searched: z
    .object({ not_captured: z.int(), discarded: z.int(), expired: z.int(), erased: z.int() })
    .describe('Events that have no body, by the reason. Add it up over the pages.'),
});

function readRequest(caller: Caller, parameters: unknown, body: unknown) {
  const entries = isJsonObject(body) ? Object.entries(body) : undefined;
  const given = entries?.filter(([, value]) => value !== null && value !== '');
  refuseWrongGuesses((name) => given?.some(([each]) => each === name) ?? false);
  const request = parseWith(searchRequest, given ? Object.fromEntries(given) : body);
  const query = parseWith(customerChoice, parameters);
  const scope = readingScope(caller, {
    customer_account_id: namedOnce(query.customer_account_id, request.customer_account_id),
    without_customer: query.without_customer || request.without_customer,
  });
  return { ...request, scope, filter: parseWith(filterSchema, request) };
}

async function describeHits({ store }: Service, hits: Hit[]): Promise<z.infer<typeof hitSchema>[]> {
  const owners = await findSpanOwners(
    store.db,
    hits.map(({ span }) => span),
  );
  return hits.flatMap(({ span, role, tool, snippet }) => {
    const event = owners.get(span);
    if (!event) return [];
    const { eventId, type } = replayOf(event);
    return {
      session_id: event.session_id,
      customer_account_id: event.customer,
      event_id: eventId,
      operation_id: event.operation_id,
      span_id: event.span_id,
      type,
      role,
      tool: [aiOf(event).tool, tool].find(isShortString) as string | undefined,
      occurred_at: event.started_at,
      session_failed: event.session_failures > 0,
      snippet,
    };
  });
}

export const sessionSearch: Endpoint = {
  parameters: customerChoice,
  body: searchRequest,
  reply: searchReply,
  async handle(service, caller, parameters, body): Promise<z.infer<typeof searchReply>> {
    const { cursors, scans } = service;
    const request = readRequest(caller, parameters, body);
    const { text, role, scope, filter, cursor, limit: maxHits = DEFAULT_PAGE_ROWS } = request;
    const binding = ['search', scope, filter, text, role];
    const after = cursor === undefined ? undefined : cursors.read(binding, cursor);
    const scan = { scope, filter, cutoff: expiryCutoff(caller.retention_days) };
    const found = await scans.run('scanForText', { scan, text, role, after, maxHits });
    const { hits, scanned, stoppedAt } = found;
    return {
      data: await describeHits(service, hits),
      next_cursor: stoppedAt ? cursors.write(binding, [stoppedAt.received_at, stoppedAt.span]) : '',
      scanned,
      scanned_to: stoppedAt && new Date(stoppedAt.received_at).toISOString(),
      system_prompts_left_out: found.leftOutSystem,
      not_searched: found.notSearched,
    };
  },
};
