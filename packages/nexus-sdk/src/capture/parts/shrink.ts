import { OMITTED_MARKER } from '../../protocol/ai-events.js';
import type { NexusError } from '../../protocol/errors.js';
import { isJsonObject, type JsonObject } from '../../protocol/json-object.js';
import { encodePayload } from '../../protocol/payload.js';
import { fitsUtf8, utf8Length } from '../../protocol/utf8.js';

/** A shorter string could be smaller than the marker that keeps its start. */
const MAX_KEPT_STRING_BYTES = 4096;
/** Enough of a long text to tell what it was. */
const START_CODE_POINTS = 512;
const NOT_BASE64 = /[^\w+/=-]/;

export function firstCodePoints(text: string, count: number): string {
  return [...text.slice(0, count * 2)].slice(0, count).join('');
}

function jsonBytes(value: unknown): number {
  return utf8Length(JSON.stringify(value));
}

/** A copy of `root` in which large strings are markers, media first, as far as fitting needs. */
export function shrink(root: unknown, maxBytes: number): unknown {
  const text = JSON.stringify(root);
  const large: { holder: JsonObject; key: string; bytes: number; isMedia: boolean }[] = [];
  const copy: unknown = JSON.parse(text, function (this: JsonObject, key, value: unknown) {
    if (typeof value === 'string' && !fitsUtf8(value, MAX_KEPT_STRING_BYTES)) {
      const isMedia = value.startsWith('data:') || !NOT_BASE64.test(value);
      large.push({ holder: this, key, bytes: utf8Length(value), isMedia });
    }
    return value;
  });
  large.sort((a, b) => Number(b.isMedia) - Number(a.isMedia) || b.bytes - a.bytes);

  let size = utf8Length(text);
  for (const { holder, key, bytes, isMedia } of large) {
    if (size <= maxBytes) break;
    const value = holder[key] as string;
    const start = isMedia ? {} : { start: firstCodePoints(value, START_CODE_POINTS) };
    holder[key] = { [OMITTED_MARKER]: { bytes, ...start } };
    size += jsonBytes(holder[key]) - jsonBytes(value);
  }
  return copy;
}

function wellFormed(value: unknown): unknown {
  if (typeof value === 'string') return value.toWellFormed();
  if (Array.isArray(value)) return value.map(wellFormed);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map((entry) => entry.map(wellFormed)));
}

/** The payload as text, mended if it has half a surrogate pair or is too large. */
export function encodeMended(payload: unknown, maxBytes: number): string {
  try {
    return encodePayload(payload, maxBytes);
  } catch (error) {
    const { reason } = error as NexusError;
    if (reason !== 'payload_size' && reason !== 'payload_unicode') throw error;
    return encodePayload(shrink(wellFormed(payload), maxBytes), maxBytes);
  }
}
