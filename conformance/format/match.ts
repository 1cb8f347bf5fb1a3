import { type Text, toText } from './recipe.js';

/** Values can be megabytes long, and a report needs only enough to recognise them. */
const SHOWN_CHARACTERS = 200;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function show(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  if (text.length <= SHOWN_CHARACTERS) return text;
  return `${text.slice(0, SHOWN_CHARACTERS)}... (${text.length} characters)`;
}

/** Says where `actual` first departs from `expected`, by the rules in README.md. */
export function mismatch(expected: unknown, actual: unknown, path = 'result'): string | undefined {
  const unless = (matches: boolean) =>
    matches ? undefined : `${path} is ${show(actual)}, expected ${show(expected)}`;

  if (expected === null) return unless(actual === null || actual === undefined);
  if (typeof expected !== 'object') return unless(actual === expected);
  if ('$text' in expected) return unless(actual === toText(expected as Text));
  if ('$between' in expected) {
    const [low, high] = expected.$between as [number, number];
    return unless(typeof actual === 'number' && actual >= low && actual <= high);
  }
  const sameShape = Array.isArray(expected)
    ? Array.isArray(actual) && actual.length === expected.length
    : isObject(actual);
  if (!sameShape) return unless(false);
  for (const [name, member] of Object.entries(expected)) {
    const found = mismatch(member, (actual as Record<string, unknown>)[name], `${path}.${name}`);
    if (found) return found;
  }
  return undefined;
}
