export type JsonObject = Record<string, unknown>;

/**
 * Whether a parsed value is a JSON object. A lossless parser gives numbers as class instances,
 * which are not. A plain object from another realm is.
 */
export function isJsonObject(value: unknown): value is JsonObject {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}
