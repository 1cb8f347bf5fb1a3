import { expect, it } from 'vitest';
import { BLOCK_ROWS } from '../src/store/session-blocks.js';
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
});
