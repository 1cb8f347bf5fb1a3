import { parseExactJson } from '@rainlib/nexus-replay-view';
import { expect, it } from 'vitest';
import { bodyMatches, findPattern } from './find-text.js';
import { parseEmbeddedJson, previewJson } from './json-value.js';

it('previews numbers as they were spelled', () => {
  expect(previewJson(parseExactJson('{"a":[1.10,1e400],"b":"x"}'), 80)).toBe(
    '{a: [1.10, 1e400], b: "x"}',
  );
});

it('cuts a preview between characters', () => {
  expect(previewJson(['🙂🙂🙂'], 5)).toBe('["🙂…');
});

it('opens JSON in a string only if nothing would be lost', () => {
  expect(parseEmbeddedJson(' {"a":1}')).toEqual({ a: 1 });
  expect(parseEmbeddedJson('{"a":1,"a":2}')).toBeUndefined();
  expect(parseEmbeddedJson('[see above]')).toBeUndefined();
});

it('finds text literally, in any case, however the body escapes it', () => {
  const text = '{"note":"Caf\\u00e9 (a+b)","n":1.10}';
  const body = { state: 'loaded', text, value: parseExactJson(text) };
  const found = (query) => bodyMatches(body, findPattern(query));
  expect(['CAFÉ', '(a+b)', '1.10', 'c.f', 'a-b/\\'].map(found)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});
