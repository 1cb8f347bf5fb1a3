import { validateEvidenceAck } from '@rainlib/nexus-sdk';
import { expect, it } from 'vitest';
import { expectRefusal, type Json } from './support/api.js';
import { event, items, range, snapshot, spanId, TRACE } from './support/events.js';
import { onEachServer } from './support/harness.js';

const outcomes = (ack: Json) =>
  ack.acknowledgements.map((item: Json) => item.error_code ?? (item.accepted ? 'new' : 'same'));

onEachServer((nexus) => {
  it('answers a report with the stored span, and the same again as a duplicate', async () => {
    const api = await nexus.caller();
    const { output_preview: _, ...fields } = event(1);
    const { body: first } = await api.report(event(1));
    expect(first).toEqual({
      duplicate: false,
      span: {
        ...fields,
        id: expect.any(String),
        operation_id: 'op',
        customer_account_id: '',
        received_at: expect.stringMatching(/Z$/),
        content_available: true,
      },
    });
    expect((await api.report(event(1))).body).toEqual({ ...first, duplicate: true });
    expect(await api.events()).toEqual([first.span]);
  });

  it.each([
    ['body', event(1, { payload: 'other' }), /output_preview/],
    [
      'spelling of the body',
      { ...event(1), output_preview: ` ${event(1).output_preview}` },
      /prev/,
    ],
    ['lack of a body', event(1, { payload: undefined }), /output_preview/],
    ['spelling of the time', event(1, { occurredAt: '2026-03-01T10:00:00.0Z' }), /started_at/],
    ['span ID', event(1, { spanId: spanId(9) }), /event ID was reported with another span_id/],
    ['event ID', event(1, { eventId: 'other' }), /this span ID/],
    ['session', event(1, { sessionId: 'other' }), /attributes_json/],
    ['kind of span', snapshot(1, { sequence_no: 2 }), /belongs to a replay event/],
  ])('refuses to overwrite an event with another %s', async (_, span, cause) => {
    const api = await nexus.caller();
    await api.store([event(1)]);
    expectRefusal(await api.report(span), 409, 'IDEMPOTENCY_CONFLICT', cause);
    expect((await api.content(1)).body.output_preview).toBe(event(1).output_preview);
    expect(await api.all('/sessions?')).toMatchObject([{ session_id: 's', event_count: 1 }]);
  });

  it('does not call a body a duplicate of an event that came without one', async () => {
    const api = await nexus.caller();
    await api.store([event(1, { payload: undefined })]);
    expectRefusal(await api.report(event(1)), 409, 'IDEMPOTENCY_CONFLICT');
  });

  it('keeps names apart by operation and by session', async () => {
    const api = await nexus.caller();
    await api.store([event(1)], 'one');
    await api.store([event(1, { payload: 'other' })], 'two');
    const sameKey = (span: unknown) => api.batch({ items: [{ event_key: 'k', span }] }, 'one');
    expect(outcomes((await sameKey(event(2))).body)).toEqual(['new']);
    const elsewhere = event(3, { sessionId: 't', eventId: 'e2' });
    expect(outcomes((await sameKey(elsewhere)).body)).toEqual(['new']);
  });

  it('echoes padded keys as sent, and stores their event once', async () => {
    const api = await nexus.caller();
    const keys = ['k', ' k', 'k\u3000', '\tk\n'];
    const spans = [event(1), event(1), event(2), event(1)];
    const reply = await api.batch({
      items: keys.map((event_key, index) => ({ event_key, span: spans[index] })),
    });
    expect(outcomes(reply.body)).toEqual(['new', 'same', 'IDEMPOTENCY_CONFLICT', 'same']);
    expect(validateEvidenceAck(keys, reply.text).acceptedCount).toBe(1);
    expect(await api.events()).toHaveLength(1);
  });

  it('binds a key to an event that first came without one', async () => {
    const api = await nexus.caller();
    await api.report(event(1));
    const under = (span: unknown) => api.batch({ items: [{ event_key: 'k', span }] });
    expect(outcomes((await under(event(1))).body)).toEqual(['same']);
    expect(outcomes((await under(event(2))).body)).toEqual(['IDEMPOTENCY_CONFLICT']);
  });

  it('never answers from the batch key', async () => {
    const api = await nexus.caller();
    const headers = { 'idempotency-key': `nexus:evidence:v2:${'0'.repeat(64)}` };
    await api.batch({ items: items([event(1)]) }, 'op', '', headers);
    const changed = await api.batch(
      { items: items([event(1, { payload: 2 })]) },
      'op',
      '',
      headers,
    );
    expect(outcomes(changed.body)).toEqual(['IDEMPOTENCY_CONFLICT']);
  });

  it('leaves only accepted items out of a compact acknowledgement', async () => {
    const api = await nexus.caller();
    await api.store([event(1), event(2)]);
    const sent = items([event(1), event(2, { payload: 0 }), event(3)]);
    const { body, text } = await api.batch({ items: sent, compact_ack: true });
    expect(outcomes(body)).toEqual(['same', 'IDEMPOTENCY_CONFLICT']);
    const keys = sent.map((item) => item.event_key);
    expect(validateEvidenceAck(keys, text, { compact: true }).acceptedCount).toBe(1);
  });

  it('replaces a snapshot with a later one only, and keeps its trace in step', async () => {
    const api = await nexus.caller();
    const withBody = (text: string) => ({ content_capture: 'FULL', output_preview: text }) as const;
    await api.store([snapshot(1, withBody('draft'))]);
    const [running] = await api.all('/traces?');
    expect(running).toMatchObject({ status: 'RUNNING', span_count: 1, name: 'plan trip' });
    expect(running).not.toHaveProperty('ended_at');

    const ended_at = '2026-03-01T10:00:05Z';
    const last = snapshot(1, { sequence_no: 4, status: 'FAILED', ended_at, ...withBody('final') });
    const sent = [
      snapshot(1, { sequence_no: 2 }),
      last,
      snapshot(1, { sequence_no: 3 }),
      { ...last, name: 'renamed' },
      { ...last, sequence_no: 5, trace_id: 'b'.repeat(32) },
      event(1),
    ];
    const { body } = await api.batch({
      items: sent.map((span, n) => ({ event_key: `${n}`, span })),
    });
    expect(outcomes(body)).toEqual([
      'new',
      'new',
      'same',
      ...Array(3).fill('IDEMPOTENCY_CONFLICT'),
    ]);
    expect(await api.all(`/traces/${TRACE}/spans?`)).toMatchObject([{ sequence_no: 4 }]);
    expect((await api.content(1)).body.output_preview).toBe('final');
    expect(await api.all('/traces?')).toMatchObject([
      { status: 'FAILED', span_count: 1, ended_at },
    ]);
    expect(await api.all('/sessions?')).toEqual([]);
  });

  it('stores each event once when two servers get the same and conflicting batches', async () => {
    const api = await nexus.caller();
    const second = api.at(await nexus.start());
    const version = (payload: string) =>
      range(60).map((n) => event(n, { sessionId: `s${n % 6}`, payload }));
    const sends = ['one', 'two', 'three'].flatMap((operation) =>
      [version('a'), version('a').reverse(), version('b'), version('b').reverse()].map(
        async (spans, index) => ({
          operation,
          text: spans[0]?.output_preview,
          reply: await (index % 2 ? api : second).batch({ items: items(spans) }, operation),
        }),
      ),
    );
    const results = await Promise.all(sends);
    expect(results.map(({ reply }) => reply.status)).toEqual(Array(12).fill(200));
    const total = (count: string) => results.reduce((sum, { reply }) => sum + reply.body[count], 0);
    expect(['accepted_count', 'duplicate_count', 'rejected_count'].map(total)).toEqual([
      180, 180, 360,
    ]);
    for (const { operation, text, reply } of results) {
      const stored = (await api.content(1, operation)).body.output_preview;
      expect(stored === text).toBe(reply.body.rejected_count === 0);
    }

    const path = '/session-events?session_id=s1&limit=20';
    const { body: first } = await api.get(path);
    const { body: rest } = await second.get(`${path}&cursor=${first.next_cursor}`);
    expect([...first.data, ...rest.data]).toEqual(await api.events('s1'));
    expect(await api.all('/sessions?')).toMatchObject(Array(6).fill({ event_count: 30 }));
  });
});
