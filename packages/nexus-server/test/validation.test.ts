import { expect, it } from 'vitest';
import { expectRefusal } from './support/api.js';
import { event, items, range, snapshot } from './support/events.js';
import { onEachServer } from './support/harness.js';

const replay = { session_id: 's', event_id: 'e1', sequence: 1, type: 't', schema: 'v' };
const reserved = (fields: object) => ({
  attributes_json: JSON.stringify({ 'nexus.replay': fields }),
});
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
const quoted = (bytes: number) => `"${'x'.repeat(bytes - 2)}"`;

const BAD_SPANS: [string, object, RegExp][] = [
  ['a sequence_no other than 1', { sequence_no: 2 }, /sequence_no must be 1/],
  ['unequal timestamps', { ended_at: '2026-03-01T10:00:00.000000001Z' }, /ended_at must equal/],
  ['no end', { ended_at: undefined }, /ended_at/],
  ['an impossible date', { started_at: '2026-02-30T10:00:00Z' }, /started_at/],
  ['a sixth reserved field', reserved({ ...replay, note: 'x' }), /exactly/],
  ['a missing reserved field', reserved({ ...replay, schema: undefined }), /schema/],
  ['a capitalised reserved field', reserved({ ...replay, type: undefined, Type: 't' }), /exactly/],
  ['a fractional sequence', reserved({ ...replay, sequence: 1.5 }), /sequence/],
  ['an unsafe sequence', reserved({ ...replay, sequence: 2 ** 53 }), /sequence/],
  ['a 129-byte session ID', reserved({ ...replay, session_id: '会'.repeat(43) }), /session_id/],
  ['a repeated metadata key', { attributes_json: '{"a":1,"a":2}' }, /attributes_json repeats/],
  ['a repeated body key', { output_preview: '{"x":1,"x":2}' }, /output_preview repeats/],
  ['an escaped-equal body key', { output_preview: '{"x":1,"\\u0078":2}' }, /repeats/],
  ['half a surrogate pair', { output_preview: '"\\ud83d"' }, /Unicode/],
  ['65 nested containers', { output_preview: nested(65) }, /nests/],
  ['a body that is not JSON', { output_preview: 'NaN' }, /not valid JSON/],
  ['a body without capture', { content_capture: 'DISABLED' }, /content_capture/],
  ['a full body over 1 MiB', { output_preview: quoted(1_048_577) }, /1048576/],
  ['a long preview', { content_capture: 'REDACTED', output_preview: quoted(8193) }, /8192/],
  ['a zero span ID', { span_id: '0'.repeat(16) }, /span_id/],
  ['U+0000 in a name', { name: 'a\0b' }, /name/],
  ['an unknown field', { input_preview: '1' }, /unknown field/],
];

const BAD_BATCHES: [string, unknown, RegExp][] = [
  ['no items', { items: [] }, /items must hold 1 to 100/],
  ['101 items', { items: items(range(101).map((n) => event(n))) }, /1 to 100/],
  ['a repeated event key', { items: items([event(1), event(1)]) }, /repeat an event_key/],
  ['an item without a key', { items: [{ span: event(1) }] }, /items.0.event_key is required/],
  ['an unknown field', { items: items([event(1)]), compactAck: true }, /takes items, compact_ack/],
  ['an array for a body', [], /the request must be an object/],
  ['an empty body', '', /not valid JSON/],
  ['a byte-order mark', `\ufeff${JSON.stringify({ items: items([event(1)]) })}`, /not valid JSON/],
  ['a repeated key', '{"items":[],"\\u0069tems":[]}', /repeats an object key/],
  ['bad UTF-8', Buffer.from('{"items":"\xff"}', 'latin1'), /Unicode/],
];

onEachServer((nexus) => {
  it.each(BAD_SPANS)('refuses an event with %s, and stores nothing', async (_, changes, rule) => {
    const api = await nexus.caller();
    const span = { ...event(1), ...changes };
    expectRefusal(await api.report(span), 400, 'REQUEST_INVALID', rule);
    const { body } = await api.batch({ items: [{ event_key: 'k', span }] });
    expect(body.acknowledgements).toEqual([
      {
        event_key: 'k',
        error_code: 'REQUEST_INVALID',
        error_message: expect.stringMatching(rule),
        retryable: false,
      },
    ]);
    expect(await api.all('/operations?')).toEqual([]);
  });

  it.each(BAD_BATCHES)('refuses a batch with %s whole', async (_, body, rule) => {
    const api = await nexus.caller();
    expectRefusal(await api.batch(body), 400, 'REQUEST_INVALID', rule);
    expect(await api.all('/operations?')).toEqual([]);
  });

  it('gives back every body byte for byte, up to the limits', async () => {
    const api = await nexus.caller();
    const bodies = [
      ' { "n" : [9007199254740993, 1.10, 1e400, -0] }\r\n',
      '{"result":"a\\u0000b \\ud83d\\ude42 会话🙂 \u2028\ufeff"}',
      'null',
      nested(64),
      quoted(1_048_576),
    ];
    await api.store(bodies.map((body, index) => ({ ...event(index + 1), output_preview: body })));
    for (const [index, body] of bodies.entries()) {
      expect((await api.content(index + 1)).body.output_preview).toBe(body);
    }
  });

  it("keeps an ordinary span's body as text, a raw U+0000 included", async () => {
    const api = await nexus.caller();
    const bodies = ['\ufeffa\0b', ''];
    for (const [index, output_preview] of bodies.entries()) {
      await api.store([snapshot(index + 1, { content_capture: 'FULL', output_preview })]);
      expect((await api.content(index + 1)).body.output_preview).toBe(output_preview);
    }
  });

  it('rejects one bad item alone and stores its 99 neighbours', async () => {
    const api = await nexus.caller();
    const spans = range(100).map((n) => event(n));
    spans[40] = { ...event(41), output_preview: '"cut \\ud83d"' };
    const { body } = await api.batch({ items: items(spans) });
    expect(body).toMatchObject({ accepted_count: 99, rejected_count: 1, compacted: false });
    expect(body.acknowledgements[40].error_code).toBe('REQUEST_INVALID');
    expect(await api.events()).toHaveLength(99);
  });

  it('rejects a blank event key or a missing span alone', async () => {
    const api = await nexus.caller();
    const sent = [{ event_key: ' ', span: event(1) }, { event_key: 'b' }, ...items([event(3)])];
    const { body } = await api.batch({ items: sent });
    expect(body.acknowledgements).toMatchObject([
      { event_key: ' ', error_message: expect.stringMatching(/^event_key/) },
      { event_key: 'b', error_message: 'span must be an object' },
      { accepted: true },
    ]);
  });

  it.each([
    ['/session-events', /session_id is required/],
    ['/session-events?session_id=s&session_id=t', /session_id must be given once/],
    ['/session-events?session_id=%ff', /percent-encoded/],
    ['/session-events?session_id=a%00', /session_id must be/],
    ['/sessions?limit=0', /limit must be a whole number from 1 to 100/],
    ['/sessions?limit=101', /limit must be/],
    ['/sessions?limit=1e1', /limit must be/],
    ['/operations?status=done', /status must be one of RUNNING/],
    ['/traces/xyz/spans', /trace_id must be 32/],
    ['/operations/a%0Ab/spans/0000000000000001/content', /operation_id must be/],
  ])('refuses GET %s', async (path, rule) => {
    expectRefusal(await (await nexus.caller()).get(path), 400, 'REQUEST_INVALID', rule);
  });

  it.each(['team/a b', '50%', 'a%2Fb', '%25', 'x#1?y&z+', '...', '会话🙂', "'); --"])(
    'keeps the ID %s as it is, in a path and in a query',
    async (id) => {
      const api = await nexus.caller();
      const escaped = encodeURIComponent(id);
      await api.store([event(1, { sessionId: id })], escaped);
      expect(await api.events(id)).toMatchObject([{ operation_id: id }]);
      expect(await api.all(`/sessions?q=${escaped}`)).toMatchObject([{ session_id: id }]);
      expect((await api.content(1, escaped)).status).toBe(200);
    },
  );
});
