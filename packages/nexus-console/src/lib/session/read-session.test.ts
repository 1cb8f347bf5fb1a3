import { NexusError } from '@rainlib/nexus-sdk';
import { expect, it } from 'vitest';
import { SessionLog } from './read-session.js';

const event = (n) => ({
  id: `e${n}`,
  startedAt: new Date(n * 1000).toISOString(),
  replay: { type: 'x', schema: 'acme.x.v1', sequence: n },
  text: '0',
});

/** A server with pages of two events. `arrived` is in the order of arrival, and may be changed. */
function open(numbers, options?) {
  const server = { arrived: numbers.map(event), rowsRead: 0, failsAfter: Infinity, denies: false };
  const list = async (_, { order, start, offset = 0, cursor }) => {
    const { arrived } = server;
    if (start) return { data: [], resumeCursor: String(arrived.length) };
    if (server.rowsRead >= server.failsAfter) throw new Error('down');
    const all = order ? arrived : arrived.toSorted((a, b) => a.replay.sequence - b.replay.sequence);
    const from = Number(cursor ?? offset);
    const data = all.slice(from, from + 2);
    const end = String(from + data.length);
    server.rowsRead += data.length;
    return { data, nextCursor: from + 2 < all.length ? end : '', resumeCursor: end };
  };
  const reader = {
    async *iterateSessions() {
      yield { eventCount: server.arrived.length };
    },
    listSessionEvents: async (...args) => {
      // A cursor is good only for the route that gave it.
      expect(server.denies).toBe(true);
      const page = await list(...args);
      return { ...page, data: page.data.map(({ text, ...row }) => row) };
    },
    listSessionContents: (...args) =>
      server.denies ? Promise.reject(new NexusError('PERMISSION_DENIED', 'no')) : list(...args),
  };
  const log = new SessionLog({ reader, sessionId: 's', scope: {} }, options);
  const catchUp = async (follow = false) => {
    await log.catchUp(follow, new AbortController().signal);
    const { session, ...state } = log.state.value;
    return { ...state, session, order: session.events.map(({ replay }) => replay.sequence) };
  };
  return { server, catchUp };
}

it('reads only what has arrived, and puts a late event in its place', async () => {
  const { server, catchUp } = open([1, 3, 4]);
  const { session } = await catchUp();
  expect((await catchUp(true)).session).toBe(session);
  server.arrived.push(event(5), event(2), event(6));
  expect(await catchUp(true)).toMatchObject({
    order: [1, 2, 3, 4, 5, 6],
    summaries: [{ eventCount: 6 }],
    status: 'whole',
  });
  expect(server.rowsRead).toBe(6);
});

it('shows its first page through a failure, and then reads on from there', async () => {
  const { server, catchUp } = open([1, 2, 3]);
  server.failsAfter = 2;
  expect(await catchUp()).toMatchObject({ order: [1, 2], status: 'loading', error: 'down' });
  server.failsAfter = Infinity;
  expect(await catchUp()).toMatchObject({ order: [1, 2, 3], status: 'whole', error: undefined });
  expect(server.rowsRead).toBe(3);
});

it('stops at what a tab holds, also under Follow, and can begin further on', async () => {
  const numbers = [1, 2, 3, 4, 5];
  const first = await open(numbers, { maxChars: 1500 }).catchUp(true);
  expect(first).toMatchObject({ order: [1, 2], status: 'full' });
  const rest = await open(numbers, { start: 2 }).catchUp();
  expect(rest).toMatchObject({ order: [3, 4, 5], status: 'whole', session: { start: 2 } });
});

it('lists the events for a key that may not read bodies', async () => {
  const { server, catchUp } = open([1]);
  server.denies = true;
  expect((await catchUp()).session.events).toMatchObject([{ contentUnavailable: 'forbidden' }]);
});
