import { isJsonObject, type JsonObject } from '../../protocol/json-object.js';
import { JsonTokens } from '../../protocol/json-tokens.js';
import { toJsonWithin } from '../../protocol/to-json-value.js';
import { maskCredentials } from './credentials.js';

/** About what providers accept in one request. */
export const MAX_CALL_BODY_BYTES = 33_554_432;

/** A top-level member of a request or reply. A list has `items`, and any other value `text`. */
export type Field = { name: string; key: string } & (
  | { items: string[]; text?: undefined }
  | { text: string; items?: undefined }
);

function readItems(tokens: JsonTokens): string[] {
  const items: string[] = [];
  for (let kind = tokens.next(); kind && kind !== ']'; kind = tokens.next()) {
    if (kind !== ',') items.push(tokens.value());
  }
  return items;
}

/** Cuts a valid JSON object into parts without parsing them, so that each keeps its spelling. */
export function splitFields(objectText: string): Field[] {
  const tokens = new JsonTokens(objectText);
  const fields: Field[] = [];
  for (let kind = tokens.next(); kind; kind = tokens.next()) {
    if (kind !== 'string') continue;
    const key = tokens.token;
    const name: string = JSON.parse(key);
    tokens.next();
    if (tokens.next() === '[') fields.push({ name, key, items: readItems(tokens) });
    else fields.push({ name, key, text: tokens.value() });
  }
  return fields;
}

export function joinFields(fields: readonly Field[]): string {
  return `{${fields.map(({ key, text, items }) => `${key}:${text ?? `[${items.join()}]`}`).join()}}`;
}

export function repeatsName(fields: readonly Field[]): boolean {
  return new Set(fields.map(({ name }) => name)).size < fields.length;
}

/** A request or reply with its credentials masked. */
export interface CallBody {
  value: JsonObject;
  /** The parts as they were written, but for those that held a credential. */
  fields(): Field[];
  /** The strings that were masked. */
  secrets: string[];
}

export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function maskField({ name, key, items, text }: Field): Field {
  function maskPart(partText: string): string {
    const part: unknown = JSON.parse(partText);
    const holder = { [name]: items ? [part] : part };
    const masked = maskCredentials(holder, []);
    if (masked === holder) return partText;
    return JSON.stringify(items ? (masked[name] as unknown[])[0] : masked[name]);
  }
  return items ? { name, key, items: items.map(maskPart) } : { name, key, text: maskPart(text) };
}

/** Reads the text of a body, or gives undefined if that is not a JSON object. */
export function bodyFromText(text: string): CallBody | undefined {
  const given = parseObject(text);
  if (!given) return undefined;
  const secrets: string[] = [];
  const value = maskCredentials(given, secrets);
  function fields(): Field[] {
    const all = splitFields(text);
    // The parsed value shows only the last field of a name, and an earlier one may hold a secret.
    const hasHidden = repeatsName(all);
    return all.map((field) =>
      hasHidden || value[field.name] !== given?.[field.name] ? maskField(field) : field,
    );
  }
  return { value, secrets, fields };
}

/** A body that never was one text, such as an assembled stream or a framework's call. */
export function bodyFromValue(given: JsonObject): CallBody {
  const secrets: string[] = [];
  const value = maskCredentials(given, secrets);
  const fields = () => splitFields(JSON.stringify(toJsonWithin(value, MAX_CALL_BODY_BYTES)));
  return { value, secrets, fields };
}
