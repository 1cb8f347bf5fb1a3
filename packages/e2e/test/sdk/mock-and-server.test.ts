import { NexusClient, type ReplayEvent, replayEventSpan } from '@rainlib/nexus-sdk';
import { createNexusMock } from '@rainlib/nexus-sdk/testing';
import { setupServer } from 'msw/node';
import { beforeAll, describe, expect, test } from 'vitest';
import { newTenant } from '../../support/cli.js';

async function mocked() {
  const { baseUrl, handlers } = createNexusMock();
  const server = setupServer(...handlers);
  server.listen({ onUnhandledRequest: 'error' });
  return { url: baseUrl, key: 'any', stop: () => server.close() };
}

function event(sessionId: string, n: number, more: Partial<ReplayEvent> = {}): ReplayEvent {
  return {
    sessionId,
    eventId: `e${n}`,
    spanId: n.toString(16).padStart(16, '0'),
    traceId: 'c'.repeat(32),
    sequence: n,
    occurredAt: '2026-03-01T08:00:00Z',
    type: 'note',
    schema: 'note.v1',
    contentCapture: 'FULL',
    payload: { n },
    ...more,
  };
}

const item = (from: ReplayEvent, eventKey = from.eventId) => ({
  eventKey,
  span: replayEventSpan(from),
});

describe.each([
  ['the mock', mocked],
  ['the server', newTenant],
])('%s', (_, start) => {
  let client: NexusClient;
  beforeAll(async () => {
    const { url, key, stop } = await start();
    client = new NexusClient({ baseUrl: url, apiKey: key });
    return stop;
  });

  test.each(['team/a b', '50%', 'a%2Fb', 'x#1?y&z+', '..', '会话🙂'])(
    'stores once, lists and opens the session %s',
    async (id) => {
      const report = (more = {}) =>
        client.reportReplayEvent(`op ${id}`, event(id, 1, more), { customerAccountId: id });
      const { span, duplicate } = await report();
      expect([duplicate, (await report()).duplicate]).toEqual([false, true]);
      await expect(report({ payload: 2 })).rejects.toMatchObject({
        code: 'IDEMPOTENCY_CONFLICT',
        status: 409,
      });
      expect(span).toMatchObject({ customerAccountId: id, contentAvailable: true });
      expect(await client.listSessionEvents(id)).toEqual({ data: [span], nextCursor: '' });
      expect((await client.listSessionEvents(id, { customerAccountId: 'other' })).data).toEqual([]);
      expect((await client.getSpanContent(span.operationId, span.spanId)).text).toBe('{"n":1}');
    },
  );

  test('answers each item of a batch by itself', async () => {
    const at = (n: number, more = {}) => event('batch', n, more);
    const { acknowledgements } = await client.batchReportMeteringEvidence('batch', [
      item(at(1), 'a'),
      item(at(1), ' a '),
      item(at(2), 'a '),
      item(at(3, { eventId: 'e1' }), 'same event ID'),
      item(at(1, { eventId: 'e4' }), 'same span ID'),
      { eventKey: 'mutable', span: { ...item(at(5)).span, sequence_no: 2 } },
      item(at(6)),
    ]);
    expect(acknowledgements.map((ack) => ack.errorCode || (ack.accepted ? 'new' : 'seen'))).toEqual(
      ['new', 'seen', ...Array(3).fill('IDEMPOTENCY_CONFLICT'), 'REQUEST_INVALID', 'new'],
    );
  });

  test('pages in order of occurrence to the nanosecond, then of sequence', async () => {
    const zones = ['08:00:00.000000002Z', '16:00:00.000000002+08:00', '03:00:00.000000002-05:00'];
    const events = Array.from({ length: 200 }, (_, at) =>
      event('order', at + 1, { occurredAt: `2026-03-01T${zones[at % 3]}` }),
    );
    events.unshift(event('order', 999, { occurredAt: '2026-03-01T08:00:00.000000001Z' }));
    const reversed = events.map((each) => item(each)).reverse();
    while (reversed.length)
      await client.batchReportMeteringEvidence('order', reversed.splice(0, 100));
    const listed = [];
    for await (const row of client.iterateSessionEvents('order', { limit: 7 })) {
      listed.push([row.replay.sequence, row.startedAt]);
    }
    expect(listed).toEqual(events.map(({ sequence, occurredAt }) => [sequence, occurredAt]));
  });

  test('gives bodies from an offset, and follows a session that has not begun', async () => {
    const order = 'arrival';
    const { resumeCursor } = await client.listSessionContents('live', { order, start: 'end' });
    await client.reportReplayEvent('live', event('live', 3));
    await client.reportReplayEvent(
      'live',
      event('live', 1, { contentCapture: 'DISABLED', payload: undefined }),
    );
    await client.reportReplayEvent('live-ada', event('live', 2), { customerAccountId: 'ada' });
    const bodies = async (options) =>
      (await client.listSessionContents('live', options)).data.map(
        (row) => row.text ?? row.contentUnavailable,
      );

    expect(await bodies({ order, cursor: resumeCursor })).toEqual([
      '{"n":3}',
      'not_captured',
      '{"n":2}',
    ]);
    expect(await bodies({ order, start: 'end' })).toEqual([]);
    expect(await bodies({ offset: 1 })).toEqual(['{"n":2}', '{"n":3}']);
    expect(await bodies({ withoutCustomer: true })).toEqual(['not_captured', '{"n":3}']);
  });

  test('says why it has no body or no page', async () => {
    const bare = event('bare', 1, { contentCapture: 'DISABLED', payload: undefined });
    await client.reportReplayEvent('bare', bare);
    const failures = await Promise.all(
      [
        client.getSpanContent('bare', bare.spanId),
        client.getSpanContent('bare', 'f'.repeat(16)),
        client.listSessionEvents('bare', { cursor: 'junk' }),
        client.listSessionEvents('bare', { limit: 101 }),
      ].map((call) => call.catch(({ status, code, reason }) => [status, code, reason])),
    );
    expect(failures).toEqual([
      [404, 'CONTENT_UNAVAILABLE', 'not_captured'],
      [404, 'NOT_FOUND', undefined],
      [400, 'REQUEST_INVALID', undefined],
      [400, 'REQUEST_INVALID', undefined],
    ]);
  });
});
