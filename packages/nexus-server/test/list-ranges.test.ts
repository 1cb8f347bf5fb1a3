import { expect, it } from 'vitest';
import { BLOCK_ROWS } from '../src/store/lists/session-blocks.js';
import { event, range } from './support/events.js';
import { onEachServer } from './support/harness.js';

const at = (seconds) => new Date(Date.UTC(2026, 2, 1) + seconds * 1000).toISOString();
const traceId = (n) => n.toString(16).padStart(32, '0');

onEachServer((nexus) => {
  it('lists many matches that are not recent in order, with old sessions that went on', async () => {
    const api = await nexus.caller();
    const stranger = await nexus.caller();
    const count = 3 * BLOCK_ROWS + 300;
    // The newest 400 match nothing, and a stretch in the middle has few matches.
    const isMatch = (n) => n < count - 400 && (n < 700 || n > 2100 || n % 150 === 0);
    const name = (n) => `${isMatch(n) ? 'old' : 'new'}-${n}`;
    const first = (n) =>
      event(n + 1, {
        sessionId: name(n),
        type: name(n),
        traceId: traceId(n + 1),
        occurredAt: at(isMatch(n) ? 0 : 100),
      });
    await api.store(range(count).map(first));
    await stranger.store([first(1)]);
    const resumed = [5, 1200, 1201, 2500, 6];
    await api.store(
      resumed.map((n) =>
        event(count + n + 1, { sessionId: name(n), traceId: traceId(n + 1), occurredAt: at(200) }),
      ),
    );

    const arrivals = [...range(count).filter((n) => !resumed.includes(n)), ...resumed];
    const expected = arrivals.filter(isMatch).map(name).reverse();
    for (const filter of ['q=old', `until=${at(50)}`, `q=old&until=${at(50)}&failed=false`]) {
      const rows = await api.all(`/sessions?${filter}`);
      expect(rows.map((row) => row.session_id)).toEqual(expected);
    }
    expect(await api.all(`/sessions?q=new&until=${at(50)}`)).toEqual([]);
    const traces = await api.all('/traces?q=old');
    expect(traces.map((row) => row.name)).toEqual(range(count).filter(isMatch).map(name).reverse());
  });

  it("pages through a session's traces, with the other filters applied before the page is cut", async () => {
    const api = await nexus.caller();
    const stranger = await nexus.caller();
    const isOurs = (n) => n % 4 > 0;
    const hasFailed = (n) => n % 5 === 0 && n < 100;
    const name = (n) => `${n % 2 ? 'odd' : 'even'}-${n}.${hasFailed(n) ? 'failed' : 'done'}`;
    const events = range(400).map((n) =>
      event(n + 1, {
        sessionId: isOurs(n) ? 'ours' : 'other',
        type: name(n),
        traceId: traceId(n + 1),
      }),
    );
    await api.store(events);
    await stranger.store(events);

    const filters = {
      '': () => true,
      '&failed=true': hasFailed,
      '&failed=false&q=odd': (n) => !hasFailed(n) && n % 2 === 1,
      '&operation_status=RUNNING&operation_status=FAILED': () => true,
      [`&trace_id=${traceId(2)}`]: (n) => n === 1,
      '&customer_account_id=nobody': () => false,
    };
    for (const [filter, keeps] of Object.entries(filters)) {
      const rows = await api.all(`/traces?session_id=ours${filter}`);
      const expected = range(400).filter(isOurs).filter(keeps).map(name).reverse();
      expect(
        rows.map((row) => row.name),
        filter,
      ).toEqual(expected);
    }
  });
});
