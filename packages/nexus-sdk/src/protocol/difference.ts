// Where two JSON values first differ. A tape's failure, `nexus diff` and the console share this.

import { isJsonObject, type JsonObject } from './json-object.js';

/** In code points. Enough to find the place in a prompt, and short enough for one line. */
const CONTEXT_BEFORE = 40;
const EXCERPT_LENGTH = 160;

export type JsonPath = readonly (string | number)[];

/** A side is undefined if it has nothing at this place. */
export interface Difference {
  path: JsonPath;
  left: unknown;
  right: unknown;
}

export function jsonPointer(path: JsonPath): string {
  return path.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

/** A lossless parser gives some numbers as class instances, whose text is their spelling. */
function isNumber(value: unknown): boolean {
  if (typeof value !== 'object') return typeof value === 'number';
  return value !== null && !Array.isArray(value) && !isJsonObject(value);
}

function isSameNumber(left: unknown, right: unknown): boolean {
  if (!isNumber(left) || !isNumber(right)) return false;
  const [a, b] = [String(left), String(right)];
  return /^-?[1-9]\d*$/.test(a) && /^-?[1-9]\d*$/.test(b) ? a === b : Number(a) === Number(b);
}

/** What an object or a list has under this key, or undefined. */
export function memberOf(holder: unknown, key: string): unknown {
  if (Array.isArray(holder)) return /^(?:0|[1-9]\d*)$/.test(key) ? holder[Number(key)] : undefined;
  return isJsonObject(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;
}

/** Whether two values are equal, with members in any order. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, at) => isSameJson(item, b[at]));
  }
  if (!isJsonObject(a) || !isJsonObject(b)) return isSameNumber(a, b);
  const keys = Object.keys(a);
  const isShared = (key: string) => Object.hasOwn(b, key) && isSameJson(a[key], b[key]);
  return keys.length === Object.keys(b).length && keys.every(isShared);
}

/**
 * The first place at which two values differ, with lists in order and members by sorted name.
 * `isAllowed` is asked about each difference, and passes over it by saying true.
 */
export function firstDifference(
  left: unknown,
  right: unknown,
  isAllowed?: (difference: Difference) => boolean,
): Difference | undefined {
  const path: (string | number)[] = [];

  function at(key: string | number, a: unknown, b: unknown): Difference | undefined {
    if (isSameJson(a, b)) return undefined;
    path.push(key);
    const found = compare(a, b);
    path.pop();
    return found;
  }

  function compareMembers(a: JsonObject, b: JsonObject): Difference | undefined {
    const differs = (key: string) => at(key, memberOf(a, key), memberOf(b, key));
    const onlyIn = (one: JsonObject, other: JsonObject) =>
      Object.keys(one).filter((key) => !Object.hasOwn(other, key) && differs(key));
    const added = onlyIn(b, a);
    const removed = added.length > 0 ? onlyIn(a, b) : [];
    if (removed.length > 0) {
      // A member may have been renamed, and then the reader needs both names.
      const pick = (from: JsonObject, keys: string[]) =>
        Object.fromEntries(keys.sort().map((key) => [key, from[key]]));
      return { path: [...path], left: pick(a, removed), right: pick(b, added) };
    }
    for (const key of [...Object.keys(a), ...added].sort()) {
      const found = differs(key);
      if (found) return found;
    }
    return undefined;
  }

  function compare(a: unknown, b: unknown): Difference | undefined {
    if (isJsonObject(a) && isJsonObject(b)) return compareMembers(a, b);
    if (Array.isArray(a) && Array.isArray(b)) {
      for (let index = 0; index < Math.max(a.length, b.length); index++) {
        const found = at(index, a[index], b[index]);
        if (found) return found;
      }
      return undefined;
    }
    const difference = { path: [...path], left: a, right: b };
    return isAllowed?.(difference) ? undefined : difference;
  }

  return isSameJson(left, right) ? undefined : compare(left, right);
}

function excerpt(points: string[], start: number): string {
  const end = start + EXCERPT_LENGTH;
  return `${start > 0 ? '…' : ''}${points.slice(start, end).join('')}${end < points.length ? '…' : ''}`;
}

function showValue(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (typeof value === 'string') return JSON.stringify(excerpt([...value], 0));
  if (isNumber(value)) return String(value);
  const text = JSON.stringify(value, (_, each) => (isNumber(each) ? Number(String(each)) : each));
  return excerpt([...text], 0);
}

/** Each side on one line. Two texts are shown from just before the place where they part. */
export function showDifference({ left, right }: Omit<Difference, 'path'>): [string, string] {
  if (typeof left !== 'string' || typeof right !== 'string') {
    return [showValue(left), showValue(right)];
  }
  const [a, b] = [[...left], [...right]];
  let common = 0;
  while (common < a.length && a[common] === b[common]) common++;
  const start = Math.max(0, common - CONTEXT_BEFORE);
  return [JSON.stringify(excerpt(a, start)), JSON.stringify(excerpt(b, start))];
}
