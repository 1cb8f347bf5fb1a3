import { parseExactJson, SpelledNumber } from '@rainlib/nexus-replay-view';
import { isJsonObject, type JsonObject } from '@rainlib/nexus-sdk/internal';

/** The value's fields, or none if it is not an object. */
export function fieldsIn(value: unknown): JsonObject {
  return isJsonObject(value) ? value : {};
}

/** The objects in a list, or none if it is not a list. */
export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isJsonObject) : [];
}

/** Whether a field says anything. Writers pad their records with nulls and empty lists. */
export function isGiven(value: unknown): boolean {
  if (isJsonObject(value)) return Object.values(value).some(isGiven);
  if (Array.isArray(value)) return value.length > 0;
  return value !== undefined && value !== null && value !== '';
}

export function isNumber(value: unknown): boolean {
  return typeof value === 'number' || value instanceof SpelledNumber;
}

/** The value that a string holds as JSON, or undefined if it holds none. */
export function jsonIn(text: unknown): unknown {
  try {
    return typeof text === 'string' ? parseExactJson(text) : undefined;
  } catch {
    return undefined;
  }
}
