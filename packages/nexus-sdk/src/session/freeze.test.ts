import fc from 'fast-check';
import { expect, it } from 'vitest';
import { event, SEED } from '../../test/support.js';
import { itemJson } from '../protocol/batch.js';
import { replayEventSpan } from '../protocol/replay-event.js';
import { freeze } from './freeze.js';

it('gives the bytes of the general encoder, and later items leave them alone', () => {
  const id = fc.string({ unit: fc.constantFrom(...'a"\\/<é会🙂'), minLength: 1 });
  const fields = fc.record({
    sessionId: id,
    eventId: id,
    type: id,
    payload: fc.oneof(
      fc.constant(undefined),
      fc.jsonValue({ stringUnit: 'binary' }),
      fc.nat(9000).map((count) => '会'.repeat(count)),
    ),
    outputDigest: fc.constantFrom(undefined, `sha256:${'0'.repeat(64)}`),
  });
  const spans = fc
    .sample(fields, { ...SEED, numRuns: 500 })
    .map((f) => replayEventSpan(event(1, f)));
  expect(spans.map(freeze).map((bytes) => Buffer.from(bytes).toString())).toEqual(
    spans.map((span) => itemJson({ eventKey: span.span_id, span })),
  );
});
