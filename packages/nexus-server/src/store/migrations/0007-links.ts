import { isJsonObject } from '@rainlib/nexus-sdk/internal';
import { sql } from 'kysely';
import { linkRowsOf } from '../links/link-rows.js';
import { settleLinks } from '../links/settle-links.js';
import type { Db } from '../tables.js';
import type { ColumnTypes } from './column-types.js';

/** Keeps a large store out of memory. */
const ROWS_PER_STEP = 1000;

const TRACE = sql<number>`(select id from traces t where t.environment = spans.environment
  and t.trace_id = spans.trace_id and t.operation = spans.operation)`;

/** What tells a failure that was retried, and a trace with a call that has no end. */
export function links({ int, text, keyed }: ColumnTypes): string {
  return `
create table links (
  part ${int} not null, link ${text} not null, span ${int} not null, trace ${int} not null,
  role ${text} not null, counts ${int} not null,
  tool ${text} not null, place ${text} not null, waits_until ${text},
  primary key (part, link, span)
) ${keyed};
create index links_waiting on links (part, waits_until) where waits_until is not null;

alter table traces add column unfinished_count ${int} not null default 0`;
}

export async function fillLinks(tx: Db): Promise<void> {
  const last = await tx.selectFrom('spans').select('id').orderBy('id', 'desc').limit(1).execute();
  for (let after = 0; after < (last[0]?.id ?? 0); after += ROWS_PER_STEP) {
    const events = await tx
      .selectFrom('spans')
      .select(['id', 'part', 'span_id', 'instant', 'sequence', 'attributes_json'])
      .select(TRACE.as('trace'))
      .where((eb) => eb.between('id', after + 1, after + ROWS_PER_STEP))
      .where('part', 'is not', null)
      .$narrowType<{ part: number }>()
      .execute();
    const rows = events.flatMap((event) => {
      const { 'nexus.replay': replay, 'nexus.ai': ai } = JSON.parse(event.attributes_json);
      return linkRowsOf({ ...event, type: replay.type, ai: isJsonObject(ai) ? ai : {} });
    });
    await settleLinks(tx, rows);
  }
}
