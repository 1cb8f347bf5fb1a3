import fc from 'fast-check';
import type { Input, Question } from '../format/kinds.js';
import type { Bytes } from '../format/recipe.js';
import { ackInput } from './arbitrary-ack.js';
import { conversation } from './arbitrary-conversation.js';
import {
  anyText,
  edited,
  identifier,
  JSON_PIECES,
  mostly,
  portableJson,
  spell,
  wellFormedText,
} from './arbitrary-text.js';

function hex(digits: number): fc.Arbitrary<string> {
  const unit = fc.constantFrom(...'0123456789abcdef');
  const valid = fc.string({ unit, minLength: digits, maxLength: digits });
  return mostly(valid, edited(valid, [...'0Ag\n']));
}

function digits(min: number, max: number, width = 2): fc.Arbitrary<string> {
  return mostly(fc.integer({ min, max }), fc.constantFrom(0, max + 1)).map((value) =>
    String(value).padStart(width, '0'),
  );
}

const offset = fc.tuple(fc.constantFrom('+', '-'), digits(0, 23), digits(0, 59));
const timestamp = fc
  .tuple(
    fc.tuple(digits(1, 9999, 4), digits(1, 12), digits(1, 31)).map((parts) => parts.join('-')),
    fc.tuple(digits(0, 23), digits(0, 59), digits(0, 59)).map((parts) => parts.join(':')),
    fc.stringMatching(/^(\.\d{1,10})?$/),
    fc.oneof(
      fc.constant('Z'),
      offset.map(([sign, hours, minutes]) => `${sign}${hours}:${minutes}`),
    ),
  )
  .map(([date, time, fraction, zone]) => `${date}T${time}${fraction}${zone}`);

const name = identifier(128).map(spell);

const event: fc.Arbitrary<Input<'builder'>> = fc.record({
  session_id: name,
  event_id: name,
  type: name,
  schema: name,
  trace_id: hex(32),
  span_id: hex(16),
  sequence: mostly(fc.maxSafeNat(), fc.constantFrom(-1, 0, 2 ** 53)),
  occurred_at: mostly(timestamp, edited(timestamp, [...'0:-+.TZtz \n١'])),
  content_capture: mostly(
    fc.constantFrom('FULL', 'REDACTED'),
    fc.constantFrom('DISABLED', 'DIGEST_ONLY', 'full', undefined),
  ),
  output_digest: fc.option(
    hex(64).map((digest) => `sha256:${digest}`),
    { nil: undefined, freq: 2 },
  ),
  payload: fc.option(portableJson, { nil: undefined }),
});

function toRecipe(bytes: Uint8Array): Bytes {
  return { $bytes: [{ base64: Buffer.from(bytes).toString('base64') }] };
}

/** The text's UTF-8, now and then with one byte replaced. */
function encoded(text: fc.Arbitrary<string>): fc.Arbitrary<Buffer> {
  const damage = fc.tuple(fc.nat(), fc.nat(255));
  const intact = fc.constant(undefined);
  return fc.tuple(text, fc.oneof(intact, intact, intact, damage)).map(([source, change]) => {
    const bytes = Buffer.from(source);
    if (change && bytes.length > 0) bytes[change[0] % bytes.length] = change[1];
    return bytes;
  });
}

const chunks = fc
  .tuple(encoded(wellFormedText), fc.array(fc.nat(12), { maxLength: 4 }))
  .map(([bytes, places]) => {
    const cuts = [0, ...places.sort((a, b) => a - b)];
    return cuts.map((start, at) => toRecipe(bytes.subarray(start, cuts[at + 1])));
  });

const span = fc.record({
  trace_id: fc.constant('a'.repeat(32)),
  span_id: fc.constant('1'.repeat(16)),
  span_key: fc.constant('replay:e'),
  name: wellFormedText.map((text) => `a${text}`),
  kind: fc.constant('CUSTOM'),
  status: fc.constant('SUCCEEDED'),
  sequence_no: fc.constant(1),
  started_at: timestamp,
  ended_at: timestamp,
  attributes_json: portableJson,
  content_capture: fc.constant('FULL'),
  output_preview: portableJson,
});

const inputs = {
  builder: event,
  strict_json: fc.record({
    body: encoded(mostly(edited(portableJson, JSON_PIECES), portableJson)).map(toRecipe),
  }),
  batch_key: fc.record({
    operation_id: name,
    keys: fc.array(anyText.map(spell), { maxLength: 5 }),
  }),
  batch_guard: fc.record({ keys: fc.array(identifier(256).map(spell), { maxLength: 6 }), span }),
  ack: ackInput,
  capture: conversation,
  reader: fc.record({ chunks, end: fc.constant('close') }),
};

/** A conversation is about five calls, which take as long as many cases of another kind. */
function casesOf(kind: string, count: number): number {
  return kind === 'capture' ? Math.ceil(count / 5) : count;
}

/** `count` questions of each kind that has a generator. The same seed gives the same questions. */
export function generateQuestions(seed: number, count: number): Question[] {
  return Object.entries(inputs).flatMap(([kind, arbitrary]) =>
    fc
      .sample<Question['input']>(arbitrary, { seed, numRuns: casesOf(kind, count) })
      .map((input) => ({ kind, input })),
  );
}
