import fc from 'fast-check';
import { expect, test } from 'vitest';
import { displayJson, parseExactJson, stringifyExactJson } from './exact-json.js';

test.each([
  '9007199254740993',
  '{"isLosslessNumber":true,"value":"1"}',
  '[1.10,1e400,-0,1E+2,0.1,7]',
  '{"1.10":"1.10","quote\\"":"\\\\","n":1.10}',
  '{"__proto__":{"n":1.0},"text":"1.0","toJSON":2.50}',
])('%s is written back as it came', (text) => {
  expect(stringifyExactJson(parseExactJson(text))).toBe(text);
});

test('what a double holds exactly is parsed as usual', () => {
  fc.assert(
    fc.property(fc.json(), (text) => {
      expect(parseExactJson(text)).toEqual(JSON.parse(text));
      expect(stringifyExactJson(parseExactJson(text), 2)).toBe(
        JSON.stringify(JSON.parse(text), null, 2),
      );
    }),
    { seed: 16 },
  );
});

test.each(['01', '[1.]', '{1.0:2}', '"open'])('%s is still a syntax error', (text) => {
  expect(() => parseExactJson(text)).toThrow(SyntaxError);
});

test('numeric keys keep their place for a reader, and the order that imports have', () => {
  const value = parseExactJson('{"b":{"10" : 1.0,"2":"3"},"__proto__":0,"7":[]}');
  expect(displayJson(value)).toBe('{"b":{"10":1.0,"2":"3"},"__proto__":0,"7":[]}');
  expect(stringifyExactJson(value)).toBe('{"7":[],"b":{"2":"3","10":1.0},"__proto__":0}');
});
