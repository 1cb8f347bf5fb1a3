import { sql } from 'kysely';
import { durationClassSql } from '../duration-class.js';
import type { Db } from '../tables.js';
import { rebuildTraceExtent } from '../trace-extent.js';
import type { ColumnTypes } from './column-types.js';

/** Keeps a large store out of memory. */
const ROWS_PER_STEP = 1000;

const SPANS_OF_TRACE = `spans s where s.trace_id = traces.trace_id
  and s.environment = traces.environment and s.operation = traces.operation`;

/** Adds what the session and trace filters and the usage totals need. */
export function findingSessions({ int, text, keyed }: ColumnTypes): string {
  return `
alter table session_parts add column model_calls ${int};
alter table session_parts add column input_tokens ${int};
alter table session_parts add column output_tokens ${int};
alter table session_parts add column duration_class ${int} not null default 0;
update session_parts set model_calls = 0, input_tokens = 0, output_tokens = 0 where event_count = 0;
update session_parts set duration_class = ${durationClassSql('first_instant', 'last_instant')}
  where event_count > 0;
create index session_parts_failed on session_parts (environment, recency, id) where failed_count > 0;
create index session_parts_by_time
  on session_parts (duration_class, environment, last_instant, first_instant, recency, id);

create table session_calls (
  part ${int} not null, call_id ${text} not null, input_tokens ${int}, output_tokens ${int},
  primary key (part, call_id)
) ${keyed};

create table session_traces (
  session ${int} not null, trace ${int} not null, primary key (session, trace)
) ${keyed};
insert into session_traces select distinct s.session, traces.id from traces, ${SPANS_OF_TRACE}
  and s.session is not null;

alter table spans add column failure ${int} not null default 0;
create index spans_failures on spans (session, id) where failure = 1;

update operations set status = 'UNREPORTED' where status = 'RUNNING';

alter table traces add column session_id ${text} not null default '';
alter table traces add column name_rank ${text} not null default '';
update traces set
  name_rank = '1' || started_instant,
  operation_status = replace(operation_status, 'RUNNING', 'UNREPORTED'),
  session_id = coalesce((select session_id from sessions where id =
    (select session from ${SPANS_OF_TRACE} and s.session is not null order by s.id + 0 limit 1)), '');
create index traces_failed on traces (environment, id) where failed_count > 0`;
}

/** The type is in the attributes, and PostgreSQL's JSON functions refuse some valid ones. */
async function markFailures(tx: Db): Promise<void> {
  const failing = tx.selectFrom('session_parts').select('id').where('failed_count', '>', 0);
  const last = await tx.selectFrom('spans').select('id').orderBy('id', 'desc').limit(1).execute();
  for (let after = 0; after < (last[0]?.id ?? 0); after += ROWS_PER_STEP) {
    const events = await tx
      .selectFrom('spans')
      .select(['id', 'attributes_json'])
      .where((eb) => eb.between('id', after + 1, after + ROWS_PER_STEP))
      .where((eb) => eb(failing.whereRef('id', '=', sql.ref('spans.part')), 'is not', null))
      .execute();
    const ids = events
      .filter((row) => JSON.parse(row.attributes_json)['nexus.replay'].type.endsWith('.failed'))
      .map((row) => row.id);
    if (ids.length === 0) continue;
    await tx.updateTable('spans').set({ failure: 1 }).where('id', 'in', ids).execute();
  }
  await sql
    .raw(`update traces set
      failed_count = failed_count + (select count(*) from ${SPANS_OF_TRACE} and s.failure = 1),
      status = case when status = 'RUNNING' then status else 'FAILED' end
      where (environment, trace_id, operation) in
        (select environment, trace_id, operation from spans where failure = 1)`)
    .execute(tx);
}

/** Only a trace with a snapshot can have a root, or a span that was replaced. */
async function rebuildSnapshotTraces(tx: Db): Promise<void> {
  for (let after = 0; ; ) {
    const traces = await tx
      .selectFrom('traces')
      .select(['id', 'environment', 'trace_id', 'operation'])
      .where('id', '>', after)
      .where(sql.raw<boolean>(`(select count(*) from ${SPANS_OF_TRACE} and s.session is null) > 0`))
      .orderBy('id')
      .limit(ROWS_PER_STEP)
      .execute();
    for (const trace of traces) {
      await rebuildTraceExtent(tx, trace);
      after = trace.id;
    }
    if (traces.length < ROWS_PER_STEP) return;
  }
}

export async function fillFindingSessions(tx: Db): Promise<void> {
  await markFailures(tx);
  await rebuildSnapshotTraces(tx);
}
