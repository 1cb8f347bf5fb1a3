import {
  isIdentifier,
  MAX_IDENTIFIER_BYTES,
  textDigest,
  trimWhitespace,
} from '@rainlib/nexus-sdk/internal';
import type { Attributes } from '../wire/records.js';

const SUFFIX_DIGITS = 8;
/** A resource's name is read once for each of its spans, so a huge one must not cost its size. */
const MAX_HASHED_LENGTH = 4096;

/**
 * Makes a name fit the rule for identifiers. One that had to be changed ends in a digest of the
 * original, so that names which differed still do.
 */
export function nameOf(value: unknown): string | undefined {
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'string' || value === '') return undefined;
  const original: unknown = value;
  if (isIdentifier(original)) return original;
  const room = MAX_IDENTIFIER_BYTES - SUFFIX_DIGITS - 1;
  const start = Buffer.from(value.slice(0, room)).toString('utf8', 0, room);
  const visible = trimWhitespace(start.replace(/[\p{Cc}\uFFFD]+/gu, ' '));
  return `${visible}~${textDigest(value.slice(0, MAX_HASHED_LENGTH)).slice(0, SUFFIX_DIGITS)}`;
}

/** The first of these attributes that is a name. */
export function nameAt(attributes: Attributes, ...keys: string[]): string | undefined {
  for (const key of keys) {
    const name = nameOf(attributes.get(key));
    if (name !== undefined) return name;
  }
  return undefined;
}

/** The first of these attributes that is a number and not negative, multiplied and rounded. */
export function countAt(attributes: Attributes, keys: string[], factor = 1): number | undefined {
  for (const key of keys) {
    const value = attributes.get(key);
    if (typeof value !== 'number' || value < 0) continue;
    const count = Math.round(value * factor);
    if (Number.isSafeInteger(count)) return count;
  }
  return undefined;
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** The attributes below a prefix, without it. */
export function below(attributes: Attributes, prefix: string): Map<string, unknown> {
  const found = new Map<string, unknown>();
  for (const [key, value] of attributes) {
    if (key.startsWith(prefix)) found.set(key.slice(prefix.length), value);
  }
  return found;
}

/** Puts in `target` each field of `source` that it has no value for. */
export function fillIn<T extends object>(target: T, source: Partial<T>): T {
  for (const name in source) {
    if (source[name] !== undefined) target[name] ??= source[name];
  }
  return target;
}
