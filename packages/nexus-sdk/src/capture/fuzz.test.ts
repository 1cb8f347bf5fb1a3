import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InMemoryRecorder } from '../testing/memory/index.js';
import { captureFetch } from './index.js';
import { joinFields, splitFields } from './parts/call-body.js';

// For a longer run: NEXUS_FUZZ_SECONDS=120 pnpm exec vitest run capture/fuzz

const seconds = Number(process.env.NEXUS_FUZZ_SECONDS);
const RUNS = seconds
  ? { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: seconds * 1000 }
  : { numRuns: 100, seed: 1 };
const TIMEOUT_MS = (seconds || 0) * 1000 + 60_000;

const KEYS = `type index id name role model delta choices content text tool_calls function arguments
  finish_reason usage logprobs message content_block partial_json citation stop_reason response item
  output output_index status error call_id __proto__ constructor toString`.split(/\s+/);
const WORDS = `message_start content_block_start content_block_delta message_delta message_stop text
  fallback tool_use response.created response.output_text.delta response.completed response.failed
  assistant function_call stop {} é🙂`.split(/\s+/);

/** The protocols' own words, in shapes that no provider would send. */
const { object: frame } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 6 },
    fc.constantFrom<unknown>(...WORDS, '', 0, 1, -1, true, null),
    tie('object'),
    fc.array(tie('object'), { maxLength: 2 }),
  ),
  object: fc.dictionary(fc.constantFrom(...KEYS), tie('value'), { maxKeys: 6 }),
}));
const opening = fc.oneof(
  frame.map((delta) => ({ choices: [{ delta }] })),
  frame.map((call) => ({ choices: [{ delta: { tool_calls: [call] } }] })),
  fc.tuple(fc.constantFrom(...WORDS), frame, frame).map(([type, inner, rest]) => {
    const holders = ['delta', 'message', 'content_block', 'response', 'item'];
    return { ...Object.fromEntries(holders.map((key) => [key, inner])), ...rest, type };
  }),
);

const piece = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.oneof(frame, opening).map((each) => `data: ${JSON.stringify(each)}\n\n`),
  },
  fc.constantFrom('data: [DONE]', 'data:', ':', 'event: error', '\n', '\r', '\r\n', '\ufeff', '{'),
  fc.uint8Array({ maxLength: 4 }),
);

async function record(path: string, chunks: Uint8Array[]): Promise<unknown[]> {
  const recorder = new InMemoryRecorder();
  const headers = { 'content-type': 'text/event-stream' };
  const fetch = async () => new Response(ReadableStream.from(chunks), { headers });
  const tap = captureFetch(recorder.session('s'), { fetch, onError: () => {} });
  const response = await tap(path, {
    method: 'POST',
    body: '{"model":"m","messages":[],"input":[]}',
  });
  expect(Buffer.from(await response.arrayBuffer()).equals(Buffer.concat(chunks))).toBe(true);
  const events = await recorder.events();
  await recorder.close();
  const endings = events.filter(({ type }) => /^model\.(completed|failed)$/.test(type));
  expect(endings).toEqual([events.at(-1)]);
  return events.map(({ type, span }) => [type, span.output_preview]);
}

test(
  'any stream reaches the caller, ends its call once, and reads the same however it is split',
  () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom('/chat/completions', '/responses', '/messages'),
        fc.array(piece, { maxLength: 12 }),
        fc.array(fc.nat(), { maxLength: 20 }),
        async (path, pieces, places) => {
          const bytes = Buffer.concat(pieces.map((each) => Buffer.from(each)));
          const cuts = [0, ...places.map((at) => at % (bytes.length + 1))].sort((a, b) => a - b);
          const chunks = cuts.map((start, at) => bytes.subarray(start, cuts[at + 1]));
          expect(await record(path, chunks)).toEqual(await record(path, [bytes]));
        },
      ),
      RUNS,
    ),
  TIMEOUT_MS,
);

test(
  'any JSON object is the same value once cut into parts and joined',
  () => {
    const text = fc.string({ unit: fc.constantFrom(...'"\\,:[]{} a\n') });
    const object = fc.dictionary(text, fc.oneof(fc.jsonValue(), fc.array(text), text));
    fc.assert(
      fc.property(object, fc.constantFrom('', ' ', '\t\r'), (value, indent) => {
        const given = JSON.stringify(value, null, indent);
        expect(JSON.stringify(JSON.parse(joinFields(splitFields(` ${given}\n`))))).toBe(
          JSON.stringify(value),
        );
      }),
      RUNS,
    );
  },
  TIMEOUT_MS,
);
