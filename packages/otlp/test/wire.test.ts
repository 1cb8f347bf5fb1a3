import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Notes, OTLP_JSON, OtlpError, PROTOBUF, readRequest, SessionMapper } from '../src/index.js';
import { DIALECTS, libraryChat } from './library-chat.js';
import { map } from './map.js';
import { field } from './protobuf.js';
import { anyValue, chat, requests, says, span } from './telemetry.js';

const read = (encoding, bytes) => [
  ...readRequest(encoding.decode(Buffer.from(bytes), 'traces'), 'traces', new Notes()),
];
const inScope = (spans) => field(1, field(2, spans));
const nested = (levels) =>
  Array.from({ length: levels }).reduce((inner) => field(5, field(1, inner)), Buffer.alloc(0));

test('JSON may have IDs in capitals, times as numbers and fields that are not known', () => {
  const raw = `{"traceId":"${'AB'.repeat(16)}","spanId":"${'CD'.repeat(8)}","startTimeUnixNano":1780000000123456789,"status":{"code":2},"later":[1]}`;
  const [part] = read(OTLP_JSON, `{"resourceSpans":[{"scopeSpans":[{"spans":[${raw}]}]}]}`);
  expect(part).toMatchObject({
    traceId: 'ab'.repeat(16),
    outline: { start: '01780000000123456789', failed: true },
  });
});

test('a span that cannot be kept is counted, and the others are kept', () => {
  const time = [0, 1];
  const { rejected, notes, lines } = map([
    span(1, { time, raw: { traceId: '0'.repeat(32) } }),
    span(2, { time }, { 'nexus.customer': ' padded' }),
    span(4, { time, raw: { events: Array(100_000).fill({}) } }),
    span(
      3,
      { time, raw: { parentSpanId: '0'.repeat(16) } },
      chat([says('user', 'Hi')], says('assistant', 'Half \ud800')),
    ),
  ]);
  expect(rejected).toBe(3);
  expect(notes).toMatch(/trace ID.*nexus.customer.*100000 values/);
  expect(lines).toEqual(['user: Hi', 'assistant: Half \ufffd']);
});

test.each([
  ['a million empty spans', PROTOBUF, inScope(Buffer.alloc(2_000_002, '\x12\0')), 'too_large'],
  ['too many spans', PROTOBUF, inScope(Buffer.alloc(40_002, '\x12\0')), 'too_large'],
  ['deep values', PROTOBUF, inScope(field(2, field(9, field(2, nested(100))))), 'too_deep'],
  ['a cut message', PROTOBUF, inScope(field(2, field(5, 'name'))).subarray(0, -1), 'malformed'],
  ['a million values', OTLP_JSON, `{"resourceSpans":[${'{},'.repeat(600_000)}{}]}`, 'too_large'],
  ['deep JSON', OTLP_JSON, '['.repeat(100_000), 'too_deep'],
  ['a list that is none', OTLP_JSON, '{"resourceSpans":{}}', 'malformed'],
  ["protobuf's own field names", OTLP_JSON, '{"resource_spans":[]}', 'malformed'],
])('%s is refused', (_, encoding, bytes, code) => {
  expect(() => read(encoding, bytes)).toThrow(expect.objectContaining({ code }));
});

test('any bytes are read or refused, and never thrown on', () => {
  const property = fc.property(fc.uint8Array(), (bytes) => {
    try {
      read(PROTOBUF, inScope(field(2, bytes)));
    } catch (error) {
      expect(error).toBeInstanceOf(OtlpError);
    }
  });
  fc.assert(property, { seed: 4318, numRuns: 500 });
});

test('an attribute of any shape leaves its trace readable', () => {
  const keys = [
    'role',
    'parts',
    'type',
    'content',
    'id',
    'name',
    'tool_calls',
    'function',
    'message',
    'messages',
    'choices',
    'toString',
  ];
  const words = [
    'user',
    'assistant',
    'tool',
    'text',
    'tool_call',
    'tool_call_response',
    'tool-call',
    '',
  ];
  const odd = fc.anything({
    key: fc.constantFrom(...keys),
    values: [fc.constantFrom(...words, null, 1, true)],
    maxDepth: 4,
  });
  const chats = fc.constantFrom(...Object.values(DIALECTS).map(libraryChat));
  const change = fc.tuple(fc.nat(), fc.nat(), odd, fc.boolean());
  const property = fc.property(chats, fc.array(change, { maxLength: 8 }), (original, changes) => {
    const records = structuredClone(original);
    for (const [which, where, value, asText] of changes) {
      const record = records[which % records.length];
      const pairs = [record, ...(record.events ?? [])].flatMap(({ attributes }) => attributes);
      const changed = anyValue(asText ? JSON.stringify(value) : value);
      if (pairs.length === 0) record.body = changed;
      else pairs[where % pairs.length].value = changed;
    }
    const mapper = new SessionMapper();
    for (const { body } of requests(records)) mapper.add(body);
    expect(mapper.finish(() => 'op').sessions).not.toEqual([]);
  });
  fc.assert(property, { seed: 4318, numRuns: 200 });
});
