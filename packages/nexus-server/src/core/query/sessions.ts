import * as z from 'zod';
import { unlistedTests } from '../../store/lists/session-filter.js';
import { sessionRows } from '../../store/lists/session-list.js';
import { type Part, visitLabels } from '../../store/lists/session-scan.js';
import { findSpanOwners } from '../../store/spans.js';
import type { Db } from '../../store/tables.js';
import { queryFilter } from '../fields.js';
import { replayOf } from '../search/event-text.js';
import type { Service } from '../service.js';
import { costsOf, type FoundSession, SESSION_SORTS } from '../stats/find-sessions.js';
import { defineList } from './page.js';

/** Of labels, and again of scores. A full page then still fits the reply that an SDK takes. */
const MAX_NAMES_PER_ROW = 50;

/** Up to this many calls are priced sooner than the other thread could be asked. */
const FEW_CALLS = 1000;

const text = z.string();
const sessionSchema = z.object({
  session_id: text,
  customer_account_id: text,
  event_count: z.int(),
  failed_count: z.int(),
  first_occurred_at: text,
  last_occurred_at: text,
  model_calls: z.int().optional(),
  input_tokens: z.int().optional(),
  output_tokens: z.int().optional(),
  cost_usd: z.number().optional().describe('An estimate, which leaves out unpriced_calls'),
  unpriced_calls: z.int().optional(),
  labels: z.record(text, text),
  scores: z.record(text, z.number()),
  slowest_call: z
    .object({ duration_ms: z.int(), model: text.optional(), event_id: text, operation_id: text })
    .optional(),
});

async function valuesOf<Value>(
  db: Db,
  parts: Part[],
  kind: 'label' | 'score',
  read: (text: string) => Value,
) {
  const values = new Map(parts.map(({ id }) => [id, [] as [string, Value][]]));
  await visitLabels(db, parts, kind, ({ part, name, value }) => {
    const own = values.get(part);
    if (own && own.length < MAX_NAMES_PER_ROW) own.push([name, read(value)]);
  });
  return (part: number) => Object.fromEntries(values.get(part) ?? []);
}

async function describe({ store: { db }, pricing, scans }: Service, rows: FoundSession[]) {
  const calls = rows.reduce((sum, row) => sum + (row.model_calls ?? 0), 0);
  const slowestSpans = rows.flatMap((row) => row.slowest?.span ?? []);
  const [costs, labelsOf, scoresOf, owners] = await Promise.all([
    calls > FEW_CALLS ? scans.run('costsOf', rows) : costsOf({ db, pricing }, rows),
    valuesOf(db, rows, 'label', String),
    valuesOf(db, rows, 'score', Number),
    findSpanOwners(db, slowestSpans),
  ]);
  return rows.map((row) => {
    const { id, model_calls, slowest } = row;
    const cost = costs.get(id);
    const ending = slowest && owners.get(slowest.span);
    const reply: z.infer<typeof sessionSchema> = {
      session_id: row.session_id,
      customer_account_id: row.customer,
      event_count: row.event_count,
      failed_count: row.failed_count,
      first_occurred_at: row.first_at,
      last_occurred_at: row.last_at,
      model_calls: model_calls ?? undefined,
      input_tokens: row.input_tokens ?? undefined,
      output_tokens: row.output_tokens ?? undefined,
      cost_usd: cost?.sum,
      // Calls that have arrived since the row was read may be priced, and not yet counted.
      unpriced_calls:
        model_calls === null ? undefined : Math.max(0, model_calls - (cost?.calls ?? 0)),
      labels: labelsOf(id),
      scores: scoresOf(id),
      slowest_call: ending && {
        duration_ms: slowest.duration_ms as number,
        model: slowest.name ?? undefined,
        event_id: replayOf(ending).eventId,
        operation_id: ending.operation_id,
      },
    };
    return { position: [row.rank ?? row.recency, id], reply };
  });
}

export const sessions = defineList({
  name: 'sessions',
  filter: queryFilter.safeExtend({
    sort: z.enum(SESSION_SORTS).optional().describe('Highest first, in place of latest arrival'),
  }),
  schema: sessionSchema,
  async rows(db, scope, { sort, ...filter }, window, service) {
    const isIndexed = !sort && unlistedTests(filter).length === 0;
    const rows = isIndexed
      ? await sessionRows(db, scope, filter, window)
      : await service.scans.run('findSessions', { scope, filter, sort, window });
    return describe(service, rows);
  },
  position: (row) => row.position,
  reply: (row) => row.reply,
});
