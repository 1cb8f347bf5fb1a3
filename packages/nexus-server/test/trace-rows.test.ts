import { expect, it } from 'vitest';
import { fillFindingSessions } from '../src/store/migrations/0002-finding-sessions.js';
import { event, snapshot, spanId, TRACE, withAi } from './support/events.js';
import { onEachServer } from './support/harness.js';

const at = (seconds: string) => `2026-03-01T10:00:${seconds}Z`;

onEachServer((nexus) => {
  it('counts failed events with failed spans, also while the trace runs', async () => {
    const api = await nexus.caller();
    await api.store([snapshot(1), snapshot(2, { status: 'FAILED' })]);
    await api.store([event(3, { type: 'tool.failed' }), event(4, { sessionId: 'second' })]);
    const row = { status: 'RUNNING', failed_count: 2, session_id: 's', span_count: 4 };
    for (const query of ['failed=true', 'session_id=s', 'session_id=second']) {
      expect(await api.all(`/traces?${query}`)).toMatchObject([row]);
    }
  });

  it('takes its name and times from what was recorded last', async () => {
    const api = await nexus.caller();
    await api.store([snapshot(1, { name: 'pending', ended_at: at('59') })]);
    const last = { name: 'checkout', started_at: at('01'), ended_at: at('02') };
    await api.store([snapshot(1, { ...last, sequence_no: 2, status: 'SUCCEEDED' })]);
    expect(await api.all('/traces?q=check')).toMatchObject([last]);
    await api.store([snapshot(1, { sequence_no: 3, status: 'CANCELLED' })]);
    const [row] = await api.all('/traces?');
    expect([row.status, row.ended_at]).toEqual(['CANCELLED', undefined]);
  });

  it('is named for its root, whichever span comes or starts first', async () => {
    const api = await nexus.caller();
    await api.store([snapshot(2, { name: 'child', parent_span_id: spanId(1) }), event(3)]);
    await api.store([snapshot(1, { name: 'root', started_at: at('01') })]);
    expect(await api.all('/traces?')).toMatchObject([{ name: 'root', started_at: at('00') }]);
  });

  it('is corrected by the migration, where the first schema left it wrong', async () => {
    const api = await nexus.caller();
    const failure = withAi(event(2, { type: 'tool.failed' }), { agent: 'a\0' });
    const root = snapshot(1, { status: 'SUCCEEDED', ended_at: at('02') });
    await api.store([failure, event(3), root], 'old');
    const right = await api.all('/traces?');
    await nexus.sql('update spans set failure = 0');
    await nexus.sql(`update traces set name = 'pending', ended_at = '${at('59')}',
      failed_count = 0, status = 'SUCCEEDED'`);
    await nexus.store.transaction(fillFindingSessions);
    expect(await api.all('/traces?')).toEqual(right);
    expect(await api.all('/session-positions?session_id=s&failed=true')).toEqual([{ position: 0 }]);
  });

  it("lists one operation's spans of a shared trace", async () => {
    const api = await nexus.caller();
    await api.store([event(1)], 'a');
    await api.store([event(2)], 'b');
    const spans = await api.all(`/traces/${TRACE}/spans?operation_id=b`);
    expect(spans).toMatchObject([{ span_id: spanId(2) }]);
  });

  it('tells an operation that was reported as running from one with no status', async () => {
    const api = await nexus.caller();
    for (const id of ['silent', 'running']) await api.store([event(1)], id);
    await api.send('PUT', '/operations/silent', { entry_point: 'e' });
    await api.send('PUT', '/operations/running', { status: 'RUNNING' });
    expect(await api.all('/operations?status=RUNNING', 1)).toMatchObject([
      { status: 'RUNNING', status_reported: true },
      { status: 'RUNNING', status_reported: false },
    ]);
    for (const list of [
      '/operations?status=RUNNING',
      '/traces?operation_status=RUNNING',
      '/traces?',
    ]) {
      expect(await api.all(`${list}&status_reported=true`)).toMatchObject([
        { operation_id: 'running' },
      ]);
      expect(await api.all(`${list}&status_reported=false`)).toMatchObject([
        { operation_id: 'silent' },
      ]);
    }
  });
});
