import fc from 'fast-check';
import { validAck } from '../faults/ack.js';
import type { Input } from '../format/kinds.js';
import { edited, JSON_PIECES, spell, wellFormedText } from './arbitrary-text.js';

const FIELDS = [
  'acknowledgements',
  'accepted_count',
  'duplicate_count',
  'rejected_count',
  'compacted',
  'event_key',
  'accepted',
  'duplicate',
  'error_code',
  'error_message',
  'retryable',
  'Accepted',
];

const outcome = fc.constantFrom('accepted', 'duplicate', 'rejected', 'retryable');

/** A value that is a little off, or removes the field. */
const strayValue = fc.constantFrom<unknown>(
  undefined,
  null,
  true,
  false,
  0,
  1,
  2,
  0.5,
  '',
  'a',
  [],
  {},
);

const changedReply = fc
  .record({
    keys: fc.uniqueArray(
      wellFormedText.map((text) => `k${text}`),
      { minLength: 1, maxLength: 4 },
    ),
    outcomes: fc.array(outcome, { maxLength: 4 }),
    compact: fc.boolean(),
    listChange: fc.constantFrom('none', 'none', 'reverse', 'compact', 'drop', 'repeat'),
    changes: fc.array(fc.tuple(fc.nat(4), fc.constantFrom(...FIELDS), strayValue), {
      maxLength: 2,
    }),
  })
  .map(({ keys, outcomes, compact, listChange, changes }) => {
    const reply = validAck(keys, outcomes);
    const all = reply.acknowledgements;
    const items = {
      none: all,
      reverse: all.toReversed(),
      compact: all.filter((item) => !('accepted' in item)),
      drop: all.slice(1),
      repeat: [...all, ...all.slice(0, 1)],
    }[listChange];
    const changed = { ...reply, acknowledgements: items, compacted: listChange === 'compact' };
    for (const [at, field, value] of changes)
      Object.assign(items[at] ?? changed, { [field]: value });
    return { keys, compact, body: JSON.stringify(changed) };
  });

/** A valid ACK, with up to three changes to its items, its fields or its text. */
export const ackInput: fc.Arbitrary<Input<'ack'>> = changedReply.chain((input) => {
  const text = fc.constant(input.body);
  return fc
    .oneof(text, text, edited(text, JSON_PIECES))
    .map((body) => ({ ...input, body: spell(body) }));
});
