import { invalidRequest } from '../protocol/identifiers.js';

type QueryValue = string | number | boolean;
/** A list repeats its name. Undefined and empty values are left out. */
export type Query = Record<string, QueryValue | readonly QueryValue[] | undefined>;

export function escapeComponent(name: string, value: QueryValue): string {
  const text = String(value);
  if (!text.isWellFormed()) throw invalidRequest(name, 'must be valid Unicode');
  return encodeURIComponent(text);
}

export function withQuery(path: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values ?? []]
      .flat()
      .filter((value) => value !== '')
      .map((value) => `${escapeComponent('query', name)}=${escapeComponent(name, value)}`),
  );
  if (pairs.length === 0) return path;
  return `${path}${path.includes('?') ? '&' : '?'}${pairs.join('&')}`;
}
