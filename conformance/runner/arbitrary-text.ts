import fc from 'fast-check';
import type { Text } from '../format/recipe.js';

// Characters that some language's trim, escape or length treats in its own way.
const AWKWARD = [...'aZ0 /~%<>&"\\\'é会🙂\u0301\u0085\u00a0\u2028\u2029\u3000\u200b\ufeff\ufffd'];
const FORBIDDEN = [...'\0\t\n\x1c\x1f\x7f', '\ud83d', '\udc00'];

/** Mostly `usual`, so that a case with several such parts is still often valid. */
export function mostly<T>(usual: fc.Arbitrary<T>, rare: fc.Arbitrary<T>): fc.Arbitrary<T> {
  return fc.oneof({ arbitrary: usual, weight: 15 }, { arbitrary: rare, weight: 1 });
}

const character = mostly(fc.constantFrom(...AWKWARD), fc.string({ unit: 'binary', maxLength: 1 }));

export const wellFormedText = fc.string({ unit: character, maxLength: 8 });

export const anyText = fc.string({
  unit: mostly(character, fc.constantFrom(...FORBIDDEN)),
  maxLength: 8,
});

/** Usually valid, and otherwise close to a rule: its characters, or its limit in bytes. */
export function identifier(maxBytes: number): fc.Arbitrary<string> {
  const nearLimit = fc
    .tuple(wellFormedText, fc.integer({ min: -1, max: 1 }))
    .map(([text, over]) =>
      `a${text}`.concat('a'.repeat(maxBytes + over - 1 - Buffer.byteLength(text))),
    );
  return mostly(
    wellFormedText.map((text) => `a${text}z`),
    fc.oneof(anyText, nearLimit),
  );
}

/** The text with one character put in, taken out or replaced, from the given alphabet. */
export function edited(
  text: fc.Arbitrary<string>,
  pieces: readonly string[],
): fc.Arbitrary<string> {
  return fc
    .tuple(text, fc.noBias(fc.nat()), fc.nat(1), fc.constantFrom('', ...pieces))
    .map(([original, place, removed, piece]) => {
      const characters = [...original];
      characters.splice(place % (characters.length + 1), removed, piece);
      return characters.join('');
    });
}

/** A string as a driver gets it: JSON parsers differ on unpaired surrogates, so they need a recipe. */
export function spell(text: string): Text {
  if (text.isWellFormed()) return text;
  return {
    $text: [...text].map((part) =>
      part.isWellFormed() ? part : { surrogate: part.charCodeAt(0).toString(16) },
    ),
  };
}

/** JSON without what spelling.json lets differ: floats, and integer-like keys. */
export const portableJson = fc
  .letrec<{ value: unknown }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.constantFrom(null, true, false), fc.maxSafeInteger(), anyText),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(
        anyText.filter((key) => !/^\d+$/.test(key)),
        tie('value'),
        { maxKeys: 3 },
      ),
    ),
  }))
  .value.map((value) => JSON.stringify(value));

export const JSON_PIECES = [
  ...'{}[],:"\\ \n\f-+.01eE',
  'null',
  'NaN',
  '\\u0061',
  '\\ud83d',
  '\\ude42',
  '"a":1,',
  '"a":1,"\\u0061":2,',
  '['.repeat(64),
];
