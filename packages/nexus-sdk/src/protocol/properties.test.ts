import fc from 'fast-check';
import { expect, it } from 'vitest';
import { event, SEED, thrown } from '../../test/support.js';
import { readBoundedText, replayEventSpan, validateEvidenceAck } from '../index.js';
import { checkSpan } from './check-span.js';
import { frameParts } from './derived-ids.js';
import { checkStrictJson, type StrictJsonError } from './strict-json.js';

const RUNS = { ...SEED, numRuns: 1000 };
// Making a value costs more than testing with it, so two tests share these.
const VALUES = fc.sample(fc.jsonValue({ stringUnit: 'binary', maxDepth: 5 }), RUNS);

it('gives an accepted payload back unchanged, in a span that the server takes', () => {
  for (const payload of VALUES) {
    const sent = JSON.parse(JSON.stringify(replayEventSpan(event(1, { payload }))));
    const back = JSON.parse(checkSpan(sent).span.output_preview ?? '');
    // JavaScript writes -0 as 0.
    expect(back).toEqual(JSON.parse(JSON.stringify(payload)));
  }
});

it('frames different key lists differently', () => {
  // Few units, so that lists which join to the same text are common.
  const unit = fc.constantFrom('a', ':', '\0', '\x01', '🙂');
  const list = fc.array(fc.string({ unit, maxLength: 2 }), { maxLength: 3 });
  const seen = new Map<string, string[]>();
  fc.assert(
    fc.property(list, (parts) => {
      const framed = frameParts(parts).join();
      expect(seen.get(framed) ?? parts).toEqual(parts);
      seen.set(framed, parts);
    }),
    { ...SEED, numRuns: 5000 },
  );
});

type Ack = { acknowledgements: Record<string, unknown>[] } & Record<string, unknown>;
const OUTCOMES = [{ accepted: true }, { duplicate: true }, { error_code: 'X' }];
const COUNTS = ['accepted_count', 'duplicate_count', 'rejected_count'];
const patch = (ack: Ack, at: number, fields: object) => ({
  ...ack,
  acknowledgements: ack.acknowledgements.with(at, { ...ack.acknowledgements[at], ...fields }),
});
const DAMAGES: ((ack: Ack, at: number) => object | string)[] = [
  (ack, at) => ({ ...ack, acknowledgements: ack.acknowledgements.toSpliced(at, 1) }),
  (ack, at) => ({ ...ack, acknowledgements: [...ack.acknowledgements, ack.acknowledgements[at]] }),
  (ack, at) => patch(ack, at, { event_key: `${ack.acknowledgements[at]?.event_key} ` }),
  (ack, at) => patch(ack, at, { accepted: !ack.acknowledgements[at]?.accepted }),
  (ack, at) => patch(ack, at, { duplicate: !ack.acknowledgements[at]?.duplicate }),
  (ack, at) => patch(ack, at, { error_code: ack.acknowledgements[at]?.error_code ? '' : 'X' }),
  (ack, at) => patch(ack, at, { retryable: 'false' }),
  (ack, at) => ({ ...ack, [COUNTS[at % 3] as string]: Number(ack[COUNTS[at % 3] as string]) + 1 }),
  (ack) => ({ ...ack, compacted: true }),
  (ack, at) => JSON.stringify(ack).slice(0, -1 - at),
  (ack) => JSON.stringify(ack).replace('{', '{"rejected_count":0,'),
];

it('refuses any single damage to a valid acknowledgement', () => {
  const outcomes = fc.array(fc.nat(2), { minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(outcomes, fc.nat(), fc.constantFrom(...DAMAGES), (kinds, pick, damage) => {
      const keys = kinds.map((_, at) => `k${at}`);
      const ack: Ack = {
        acknowledgements: kinds.map((kind, at) => ({ event_key: keys[at], ...OUTCOMES[kind] })),
      };
      for (const [at, name] of COUNTS.entries()) ack[name] = kinds.filter((k) => k === at).length;
      expect(validateEvidenceAck(keys, JSON.stringify(ack)).acceptedCount).toBe(ack.accepted_count);
      const damaged = damage(ack, pick % keys.length);
      const text = typeof damaged === 'string' ? damaged : JSON.stringify(damaged);
      expect(thrown(() => validateEvidenceAck(keys, text)).code).toBe('EVIDENCE_ACK_INVALID');
    }),
    RUNS,
  );
});

it('reads the same text however it is cut into chunks', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'binary' }), fc.array(fc.nat(5)), async (text, sizes) => {
      let rest = new TextEncoder().encode(text);
      const stream = new ReadableStream({
        start(chunks) {
          for (const size of [...sizes, rest.length]) {
            chunks.enqueue(rest.subarray(0, size));
            rest = rest.subarray(size);
          }
          chunks.close();
        },
      });
      expect(await readBoundedText(stream)).toBe(text);
    }),
    RUNS,
  );
});

it('agrees with JSON.parse outside its own extra rules', () => {
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom('', ...'"\\,:[]{}0-.eE+u \n\f\0'));
  const tally = { ok: 0, syntax: 0 };
  fc.assert(
    fc.property(fc.constantFrom(...VALUES), fc.array(edit, { maxLength: 2 }), (value, edits) => {
      let text = JSON.stringify(value);
      for (const [pick, cut, insert] of edits) {
        const at = pick % (text.length + 1);
        text = text.slice(0, at) + insert + text.slice(at + cut);
      }
      try {
        checkStrictJson(text);
      } catch (error) {
        if ((error as StrictJsonError).fault !== 'syntax') return;
        tally.syntax++;
        expect(() => JSON.parse(text)).toThrow();
        return;
      }
      tally.ok++;
      expect(() => JSON.parse(text)).not.toThrow();
    }),
    { ...SEED, numRuns: 5000 },
  );
  expect(Math.min(tally.ok, tally.syntax)).toBeGreaterThan(1000);
});
