import fc from 'fast-check';
import { expect, it } from 'vitest';
import { countJsonValues, JsonTokens, jsonMembers } from './json-tokens.js';

const SEEDED = { seed: 1, numRuns: 300 };

function tokensOf(text: string): string[] {
  const tokens = new JsonTokens(text);
  const found: string[] = [];
  for (let kind = tokens.next(); kind; kind = tokens.next()) {
    found.push(`${tokens.isKey ? 'key' : kind} ${tokens.token}`);
  }
  return found;
}

it('tells keys, strings and words apart, and keeps their spelling', () => {
  expect(tokensOf(String.raw` {"a\\" : [1.10,"\"]",true]}`)).toEqual([
    ...['{ {', String.raw`key "a\\"`, ': :', '[ [', 'word 1.10', ', ,'],
    ...[String.raw`string "\"]"`, ', ,', 'word true', '] ]', '} }'],
  ]);
  expect(countJsonValues('[{"a,":1},"[",2]')).toBe(5);
});

it('walks any text to its end, and skips only white space', () => {
  const unit = fc.constantFrom(...'"\\{}[],: \n1-e\u00a0é');
  const property = fc.property(fc.string({ unit }), (text) => {
    const tokens = new JsonTokens(text);
    let seen = '';
    while (tokens.next()) seen += tokens.token;
    expect(seen.replace(/[ \n]/g, '')).toBe(text.replace(/[ \n]/g, ''));
  });
  fc.assert(property, SEEDED);
});

it('cuts a list into the texts of its members', () => {
  const property = fc.property(fc.array(fc.jsonValue()), fc.nat(2), (list, indent) => {
    const members = [...jsonMembers(JSON.stringify(list, null, indent))];
    expect(JSON.stringify(members.map((text) => JSON.parse(text)))).toBe(JSON.stringify(list));
  });
  fc.assert(property, SEEDED);
});
