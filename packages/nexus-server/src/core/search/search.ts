import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { ReplayMetadata } from '@rainlib/nexus-sdk';
import {
  DEFAULT_PAGE_ROWS,
  fitsUtf8,
  isCallBookkeeping,
  isJsonObject,
  MAX_PAGE_ROWS,
  readReplayMetadata,
} from '@rainlib/nexus-sdk/internal';
import { z } from 'zod';
import { findBodies } from '../../store/bodies.js';
import { openBodyScan, type ScannedBody } from '../../store/body-scan.js';
import type { Position } from '../../store/keyset.js';
import { findSpanOwners } from '../../store/spans.js';
import { type Caller, namedOnce, readingScope } from '../access/caller.js';
import { expiryCutoff } from '../content-state.js';
import { customerChoice, refuseWrongGuesses, shortString } from '../fields.js';
import { pageSchema } from '../query/page.js';
import { sessionFilter } from '../query/session-filter.js';
import { parseWith } from '../refusal.js';
import type { Service } from '../service.js';
import { matcherFor } from './match.js';

const MAX_TEXT_BYTES = 256;
/** One request's work, which takes about a tenth of a second. */
const MAX_SCANNED_BODIES = 5000;
const MAX_SCANNED_BYTES = 16_777_216;
/** Other requests are served between chunks. */
const BODIES_PER_CHUNK = 100;
/** Spares parsing the attributes of most events. */
const MAY_BE_SKIPPED = /ai\.(request|reply|piece)\.|\\u/;

const LIMIT_RULE = `must be a whole number from 1 to ${MAX_PAGE_ROWS}`;
const filterSchema = sessionFilter(z.boolean());

export const searchRequest = z.strictObject({
  text: z
    .string()
    .min(1)
    .refine((text) => fitsUtf8(text, MAX_TEXT_BYTES), `must be 1 to ${MAX_TEXT_BYTES} bytes`),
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
  snippet: z.string(),
});

export const searchReply = pageSchema(hitSchema).extend({
  scanned: z.int().describe('How many bodies this request read'),
  scanned_to: z.string().optional().describe('The arrival time that it got back to'),
});

interface Hit {
  body: ScannedBody;
  snippet: string;
}

function replayOf({ attributes_json }: ScannedBody): ReplayMetadata {
  return readReplayMetadata(JSON.parse(attributes_json)) as ReplayMetadata;
}

/** Requests, replies and their pieces repeat the conversation. */
function isSkipped(body: ScannedBody): boolean {
  return MAY_BE_SKIPPED.test(body.attributes_json) && isCallBookkeeping(replayOf(body).schema);
}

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
    hits.map(({ body }) => body.span),
  );
  return hits.map(({ body, snippet }) => {
    const { sessionId: session_id, eventId: event_id } = replayOf(body);
    const { customer: customer_account_id = '', operation_id = '' } = owners.get(body.span) ?? {};
    const { span_id } = body;
    return { session_id, customer_account_id, event_id, operation_id, span_id, snippet };
  });
}

/** Decrypts and scans a bounded stretch of bodies. An index would keep their words in the clear. */
export async function searchSessions(
  service: Service,
  caller: Caller,
  parameters: unknown,
  requestBody: unknown,
): Promise<z.infer<typeof searchReply>> {
  const { store, keyring, cursors } = service;
  const request = readRequest(caller, parameters, requestBody);
  const { text, scope, filter, cursor, limit = DEFAULT_PAGE_ROWS } = request;
  const binding = ['search', scope, filter, text];
  const scan = await openBodyScan(store.db, {
    scope,
    filter,
    cutoff: expiryCutoff(caller.retention_days),
    after: cursor === undefined ? undefined : cursors.read(binding, cursor),
    maxBodies: MAX_SCANNED_BODIES,
  });
  const match = matcherFor(text);
  const hits: Hit[] = [];
  let scanned = 0;
  let bytes = 0;

  async function scanUntilFull(): Promise<Position | undefined> {
    let reached: ScannedBody | undefined;
    for await (const chunk of scan.chunks(BODIES_PER_CHUNK)) {
      for (const body of chunk) {
        const isFull =
          hits.length === limit || scanned === MAX_SCANNED_BODIES || bytes >= MAX_SCANNED_BYTES;
        if (isFull && reached) return [reached.received_at, reached.span];
        reached = body;
        bytes += body.sealed?.length ?? 0;
        if (isSkipped(body)) continue;
        const { key_id, sealed, operation, span_id } = body;
        const stored = sealed ? { key_id, sealed } : await readLarge(body.span);
        if (!stored) continue;
        scanned++;
        const snippet = match(
          keyring.open({ environment: scope.environment, operation, span_id }, stored),
        );
        if (snippet !== undefined) hits.push({ body, snippet });
      }
      await yieldToOthers();
    }
    return scan.end;
  }

  async function readLarge(span: number) {
    await yieldToOthers();
    const stored = (await findBodies(store.db, [span])).get(span);
    bytes += stored?.sealed.length ?? 0;
    return stored;
  }

  const next = await scanUntilFull();
  return {
    data: await describeHits(service, hits),
    next_cursor: next ? cursors.write(binding, next) : '',
    scanned,
    scanned_to: next && new Date(next[0] as number).toISOString(),
  };
}
