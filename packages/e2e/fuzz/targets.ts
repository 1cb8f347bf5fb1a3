// Each target throws when a parser disagrees with a second, plainer reading of the same input.

import assert from 'node:assert/strict';
import { NexusError, validateEvidenceAck } from '@rainlib/nexus-sdk';
import {
  checkStrictJson,
  decodeUtf8,
  MAX_JSON_DEPTH,
  parseTimestamp,
  StrictJsonError,
} from '@rainlib/nexus-sdk/internal';

function attempt<T>(work: () => T, Expected: new (...args: never[]) => Error): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Expected) return undefined;
    throw error;
  }
}

/** `JSON.parse` judges the syntax, and a walk over the tokens judges the rest. */
function isStrictJson(bytes: Buffer): boolean {
  const text = bytes.toString();
  if (!Buffer.from(text).equals(bytes)) return false;
  if (attempt(() => [JSON.parse(text)], SyntaxError) === undefined) return false;
  const open: Set<string>[] = [];
  for (const [token, string, colon] of text.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?|[[\]{}]/gs)) {
    if (token === '[' || token === '{') open.push(new Set());
    else if (!string) open.pop();
    const value: string = string ? JSON.parse(string) : '';
    if (open.length > MAX_JSON_DEPTH || !value.isWellFormed()) return false;
    if (colon && open.at(-1)?.has(value)) return false;
    if (colon) open.at(-1)?.add(value);
  }
  return true;
}

export function strictJson(bytes: Buffer): void {
  const verdict = attempt(() => [checkStrictJson(decodeUtf8(bytes))], StrictJsonError);
  assert.equal(verdict !== undefined, isStrictJson(bytes));
}

/** The first line names the keys that were sent, and the rest is the reply. */
export function ack(bytes: Buffer): void {
  const [first = '', ...rest] = bytes.toString().split('\n');
  const [keys, text] = [[...new Set(first.split(','))], rest.join('\n')];
  const result = attempt(() => validateEvidenceAck(keys, text), NexusError);
  if (!result) return;
  assert(isStrictJson(Buffer.from(text)));
  const items: Record<string, unknown>[] = JSON.parse(text).acknowledgements;
  assert.equal(items.length, keys.length);
  for (const [at, key] of keys.entries()) {
    const { eventKey, accepted, duplicate, errorCode } = result.acknowledgements[at] ?? {};
    const item = items.find(({ event_key }) => (event_key ?? '') === key);
    const said = [key, item?.accepted === true, item?.duplicate === true, item?.error_code ?? ''];
    assert.deepEqual([eventKey, accepted, duplicate, errorCode], said);
    assert.equal([accepted, duplicate, errorCode].filter(Boolean).length, 1);
  }
}

const FIELDS = /^(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(\.\d{1,9})?(?:Z|([+-])(\d\d):(\d\d))$/;

function instantOf(text: string): { seconds: number; nanos: number } | undefined {
  const fields = FIELDS.exec(text);
  if (!fields) return undefined;
  const field = (at: number): number => Number(fields[at] ?? 0);
  const date = new Date(0);
  date.setUTCFullYear(field(1), field(2) - 1, field(3));
  date.setUTCHours(field(4), field(5), field(6));
  const isReal = field(1) > 0 && date.toISOString().startsWith(text.slice(0, 19));
  if (!isReal || field(9) > 23 || field(10) > 59) return undefined;
  const offset = (fields[8] === '-' ? -60 : 60) * (field(9) * 60 + field(10));
  return { seconds: date.getTime() / 1000 - offset, nanos: Math.round(field(7) * 1e9) };
}

export function timestamp(bytes: Buffer): void {
  assert.deepEqual(parseTimestamp(bytes.toString()), instantOf(bytes.toString()));
}
