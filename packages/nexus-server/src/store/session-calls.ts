import { sql } from 'kysely';
import { insertRows } from './insert-rows.js';
import type { Db, Row } from './tables.js';

export type CallRow = Row<'session_calls'>;

function callKey({ part, call_id }: Pick<CallRow, 'part' | 'call_id'>): string {
  return `${part} ${call_id}`;
}

/** What has been counted of these calls so far. Their sessions must be locked. */
async function findCalls(tx: Db, calls: CallRow[]): Promise<Map<string, CallRow>> {
  const keys = calls.map(
    ({ part, call_id }) => sql`(cast(${part} as bigint), cast(${call_id} as text))`,
  );
  const { rows } = await sql<CallRow>`select c.* from (values ${sql.join(keys)}) as wanted
    cross join session_calls c where c.part = wanted.column1 and c.call_id = wanted.column2`.execute(
    tx,
  );
  return new Map(rows.map((row) => [callKey(row), row]));
}

/**
 * Counts model calls into their sessions. The events of one call can come in many commits, so a row
 * for each call says what has been counted already.
 */
export async function addCalls(tx: Db, calls: CallRow[]): Promise<void> {
  if (calls.length === 0) return;
  const counted = await findCalls(tx, calls);
  const added = new Map<number, { calls: number; input: number; output: number }>();
  const changed = new Map<string, CallRow>();
  for (const call of calls) {
    const key = callKey(call);
    const old = counted.get(key);
    const input_tokens = old?.input_tokens ?? call.input_tokens;
    const output_tokens = old?.output_tokens ?? call.output_tokens;
    if (old?.input_tokens === input_tokens && old.output_tokens === output_tokens) continue;
    const row = { ...call, input_tokens, output_tokens };
    counted.set(key, row);
    changed.set(key, row);
    const sums = added.get(call.part) ?? { calls: 0, input: 0, output: 0 };
    added.set(call.part, sums);
    sums.calls += old ? 0 : 1;
    sums.input += (input_tokens ?? 0) - (old?.input_tokens ?? 0);
    sums.output += (output_tokens ?? 0) - (old?.output_tokens ?? 0);
  }
  if (changed.size === 0) return;
  await insertRows(tx, 'session_calls', [...changed.values()])
    .onConflict((conflict) =>
      conflict.columns(['part', 'call_id']).doUpdateSet((eb) => ({
        input_tokens: eb.ref('excluded.input_tokens'),
        output_tokens: eb.ref('excluded.output_tokens'),
      })),
    )
    .execute();
  const tuples = [...added].map(([part, { calls, input, output }]) => {
    const numbers = [part, calls, input, output].map((each) => sql`cast(${each} as bigint)`);
    return sql`(${sql.join(numbers)})`;
  });
  await sql`update session_parts set model_calls = model_calls + added.column2,
      input_tokens = input_tokens + added.column3, output_tokens = output_tokens + added.column4
    from (values ${sql.join(tuples)}) as added where id = added.column1`.execute(tx);
}
