import { runInNewContext } from 'node:vm';
import { describe, expect, it, vi } from 'vitest';
import { event, thrown } from '../../test/support.js';
import { replayEventSpan, toJsonValue } from '../index.js';
import { MAX_FULL_BODY_BYTES } from './limits.js';
import { toJsonWithin } from './to-json-value.js';

const body = (payload: unknown) => replayEventSpan(event(1, { payload })).output_preview;

describe('a payload that JSON would change', () => {
  it.each([
    ['undefined', undefined],
    ['a BigInt', 1n],
    ['a symbol', Symbol('x')],
    ['a Map', new Map()],
    ['a boxed string', Object('x')],
    ['a class instance', new (class Reply {})()],
    ['an array subclass', new (class List extends Array {})()],
    ['an array with a named property', Object.assign([1], { extra: 2 })],
    ['an object with a symbol key', { [Symbol('k')]: 1 }],
  ])('is refused at its path, with a hint: %s', (_, value) => {
    expect(thrown(() => body({ 'a/b': [0, value] }))).toMatchObject({
      code: 'REPLAY_EVENT_INVALID',
      reason: 'payload_type',
      path: '/payload/a~1b/1',
      message: expect.stringContaining('toJsonValue'),
    });
  });

  it('is refused for a hole or a hidden property', () => {
    expect(thrown(() => body(new Array(2))).path).toBe('/payload/0');
    expect(thrown(() => body(Object.defineProperty({}, 'h', { value: 1 }))).path).toBe(
      '/payload/h',
    );
  });

  it('is refused without running its getter or toJSON', () => {
    const spy = vi.fn();
    const getter = { get: spy, enumerable: true };
    expect(thrown(() => body(Object.defineProperty({}, 'g', getter))).reason).toBe('payload_type');
    expect(thrown(() => body(Object.defineProperty([], 0, getter))).reason).toBe('payload_type');
    expect(thrown(() => body({ toJSON: spy })).reason).toBe('payload_type');
    expect(spy).not.toHaveBeenCalled();
  });

  it('is never quoted in the refusal', () => {
    expect(thrown(() => body({ text: 'private \ud83d' })).message).not.toContain('private');
  });
});

describe('plain data', () => {
  it('passes with no prototype, an own __proto__, or from another realm', () => {
    expect(body(Object.assign(Object.create(null), { a: 1 }))).toBe('{"a":1}');
    expect(body(JSON.parse('{"__proto__":{"a":1}}'))).toBe('{"__proto__":{"a":1}}');
    expect(body(runInNewContext('({ a: [{ b: 1 }] })'))).toBe('{"a":[{"b":1}]}');
  });

  it('is written without the toJSON that it inherits', () => {
    const polluted = runInNewContext('Object.prototype.toJSON = () => 0; ({ a: [1, { b: 2 }] })');
    expect(body(polluted)).toBe('{"a":[1,{"b":2}]}');
  });
});

describe('toJsonValue', () => {
  it.each([
    [new Date(0), '1970-01-01T00:00:00.000Z'],
    [new Map([['a', 1]]), { a: 1 }],
    [new Map([[1, 'a']]), [[1, 'a']]],
    [new Set([1, 2]), [1, 2]],
    [new Uint8Array([255, 0]), '/wA='],
    [2n ** 64n, '18446744073709551616'],
    [
      [Number.NaN, -Infinity],
      ['NaN', '-Infinity'],
    ],
    [{ gone: undefined, list: [undefined], run() {} }, { list: [null] }],
    [undefined, null],
    [
      Object.assign(new RangeError('no'), { status: 429, headers: { authorization: 'k' } }),
      { name: 'RangeError', message: 'no', status: 429 },
    ],
  ])('converts %o', (value, expected) => {
    expect(toJsonValue(value)).toStrictEqual(expected);
  });

  it('refuses a cycle, and stops on a graph that doubles', () => {
    const loop: unknown[] = [];
    loop.push({ loop });
    expect(thrown(() => toJsonValue(loop))).toMatchObject({ reason: 'payload_cycle' });
    let wide: unknown = [1];
    for (let level = 0; level < 40; level++) wide = [wide, wide];
    expect(thrown(() => toJsonWithin(wide, 1000))).toMatchObject({ reason: 'payload_size' });
  });

  it('gives up at the size of a full body', () => {
    const bytes = new Uint8Array(MAX_FULL_BODY_BYTES + 1);
    expect(thrown(() => toJsonValue(bytes)).message).toContain(`over ${MAX_FULL_BODY_BYTES} bytes`);
  });
});
