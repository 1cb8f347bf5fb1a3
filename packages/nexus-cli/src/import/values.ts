import { parseExactJson, SpelledNumber } from '@rainlib/nexus-replay-view';
import { isJsonObject } from '@rainlib/nexus-sdk/internal';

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
