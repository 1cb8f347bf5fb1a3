import { isJsonObject, type JsonObject } from '../../protocol/json-object.js';
import { toJsonWithin } from '../../protocol/to-json-value.js';
import { maskCredentials } from './credentials.js';
import { type Field, repeatsName, splitFields } from './fields.js';
import { MAX_CALL_BODY_BYTES } from './pieces.js';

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
