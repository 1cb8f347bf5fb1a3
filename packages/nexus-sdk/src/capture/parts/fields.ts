// Cuts JSON text into parts without parsing them, so that each keeps its exact spelling.

import { JsonTokens, jsonMembers } from '../../protocol/json-tokens.js';

/** A top-level member of a request or reply. A list has `items`, and any other value `text`. */
export type Field = { name: string; key: string } & (
  | { items: string[]; text?: undefined }
  | { text: string; items?: undefined }
);

/** `objectText` must be a valid JSON object. */
export function splitFields(objectText: string): Field[] {
  return Array.from(jsonMembers(objectText), (member) => {
    const tokens = new JsonTokens(member);
    tokens.next();
    const key = tokens.token;
    const name: string = JSON.parse(key);
    tokens.next();
    const text = member.slice(tokens.end).trim();
    return text[0] === '[' ? { name, key, items: [...jsonMembers(text)] } : { name, key, text };
  });
}

export function joinFields(fields: readonly Field[]): string {
  return `{${fields.map(({ key, text, items }) => `${key}:${text ?? `[${items.join()}]`}`).join()}}`;
}

export function repeatsName(fields: readonly Field[]): boolean {
  return new Set(fields.map(({ name }) => name)).size < fields.length;
}
