// Cuts JSON text into parts without parsing them, so that each keeps its exact spelling.

/** A top-level member of a request or reply. A list has `items`, and any other value `text`. */
export type Field = { name: string; key: string } & (
  | { items: string[]; text?: undefined }
  | { text: string; items?: undefined }
);

/** Where the string that opens at `start` has its closing quote. */
export function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let escapes = 0;
    while (text[end - 1 - escapes] === '\\') escapes++;
    if (escapes % 2 === 0) return end;
  }
  return text.length;
}

/** Where the comma or bracket is that ends the member at `start`. */
export function endOfMember(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = endOfString(text, at);
    else if (char === '{' || char === '[') depth++;
    else if (char === '}' || char === ']' ? depth-- === 0 : char === ',' && depth === 0) return at;
  }
  return text.length;
}

/** The members of a valid JSON object or list, each as its text. */
function members(text: string): string[] {
  const found: string[] = [];
  for (let start = 1; start < text.length; ) {
    const end = endOfMember(text, start);
    const member = text.slice(start, end).trim();
    if (member !== '') found.push(member);
    start = end + 1;
  }
  return found;
}

/** `objectText` must be a valid JSON object. */
export function splitFields(objectText: string): Field[] {
  return members(objectText.trim()).map((member) => {
    const key = member.slice(0, endOfString(member, 0) + 1);
    const name: string = JSON.parse(key);
    const text = member.slice(member.indexOf(':', key.length) + 1).trim();
    return text[0] === '[' ? { name, key, items: members(text) } : { name, key, text };
  });
}

export function joinFields(fields: readonly Field[]): string {
  return `{${fields.map(({ key, text, items }) => `${key}:${text ?? `[${items.join()}]`}`).join()}}`;
}

export function repeatsName(fields: readonly Field[]): boolean {
  return new Set(fields.map(({ name }) => name)).size < fields.length;
}
