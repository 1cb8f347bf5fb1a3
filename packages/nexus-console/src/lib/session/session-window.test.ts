import { expect, it, vi } from 'vitest';
import { SessionWindow } from './session-window.js';

const event = (n) => ({ id: `${n}`, operationId: 'op', replay: { eventId: `e${n}` } });
const named = (n) => ({ eventId: `e${n}`, operationId: undefined });

/** A window on a session of `count` events, which the test may then change. */
function open(count) {
  const session = {
    events: Array.from({ length: count }, (_, n) => event(n)),
    isDown: false,
    rowsRead: 0,
  };
  const reader = {
    async *iterateSessions() {
      if (session.isDown) throw new Error('down');
      yield { eventCount: session.events.length };
    },
    async *iterateSessionEvents(_, { offset }) {
      for (const each of session.events.slice(offset)) {
        session.rowsRead += 1;
        yield each;
      }
    },
    async request(_method, _path, { query }) {
      const position = session.events.findIndex((each) => each.replay.eventId === query.event_id);
      return { data: position < 0 ? [] : [{ position }], next_cursor: '' };
    },
  };
  const window = new SessionWindow({ reader, sessionId: 's', scope: {} });
  return { session, window, state: () => window.state.value };
}

it('reaches event 50,000 by reading one window', async () => {
  const { session, window, state } = open(60_000);
  await window.open(named(50_000));
  expect(state()).toMatchObject({ start: 49_500, total: 60_000, absent: undefined });
  expect(session.rowsRead).toBe(1000);
});

it('opens at the start for an event that the session lacks', async () => {
  const { window, state } = open(3);
  await window.open(named(7));
  expect(state()).toMatchObject({ start: 0, absent: named(7) });
});

it('lets a later move take the place of an earlier one', async () => {
  const { window } = open(5000);
  const [first, second] = [vi.fn(), vi.fn()];
  await Promise.all([
    window.open({ position: 2000, onArrive: first }),
    window.open({ position: 4999, onArrive: second }),
  ]);
  expect(first).not.toHaveBeenCalled();
  expect(second).toHaveBeenCalledWith(expect.anything(), 999);
});

it('reads only what is new, unless a late event has moved the others', async () => {
  const { session, window, state } = open(500);
  await window.open({ position: 0 });

  session.events.push(event('new'));
  await window.poll();
  expect([session.rowsRead, state().events.at(-1).id]).toEqual([502, 'new']);
  session.events.splice(1, 0, event('late'));
  await window.poll();
  expect([state().total, state().events[1].id]).toEqual([502, 'late']);
});

it('stays bounded and in place while the session grows', async () => {
  const { session, window, state } = open(10);
  await window.open({ position: 0 });
  session.events.push(...Array.from({ length: 5000 }, (_, n) => event(n + 10)));
  await window.poll();
  expect([state().start, state().events.length, state().total]).toEqual([0, 1200, 5010]);
});

it('keeps its events through a failure, and repeats the move on retry', async () => {
  const { session, window, state } = open(5000);
  await window.open({ position: 0 });
  session.isDown = true;
  await window.open({ position: 3000 });
  expect(state()).toMatchObject({ start: 0, error: 'Error: down', loading: false });
  session.isDown = false;
  await window.retry();
  expect(state()).toMatchObject({ start: 2500, error: undefined });
});
