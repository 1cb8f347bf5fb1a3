// Cuts JSON text into parts without parsing them, so that each keeps its exact spelling.

/** A top-level member of a request or reply. A list has `items`, and any other value `text`. */
export type Field = { name: string; key: string } & (
  | { items: string[]; text?: undefined }
  | { text: string; items?: undefined }
);

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); ; end = text.indexOf('"', end + 1)) {
    if (end === -1) return text.length;
    let escapes = 0;
    while (text[end - 1 - escapes] === '\\') escapes++;
    if (escapes % 2 === 0) return end;
  }
}

/** The members of a valid JSON object or list, each as its text. */
function members(text: string): string[] {
  const found: string[] = [];
  let start = 1;
  let depth = 0;
  for (let at = 1; at < text.length - 1; at++) {
    const char = text[at];
    if (char === '"') at = endOfString(text, at);
    else if (char === '{' || char === '[') depth++;
    else if (char === '}' || char === ']') depth--;
    else if (char === ',' && depth === 0) {
      found.push(text.slice(start, at).trim());
      start = at + 1;
    }
  }
  const last = text.slice(start, -1).trim();
  if (last !== '') found.push(last);
  return found;
}

/** For text that is not a valid JSON object, it throws or gives parts that mean nothing. */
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
