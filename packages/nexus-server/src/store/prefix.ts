import { type RawBuilder, sql } from 'kysely';

// No index gives both "starts with" and "latest first". So a search first collects its matches by
// name. If they are few, it sorts them; if not, it walks the list in order, which soon fills a page.

/** The most matches worth sorting. */
export const FEW_MATCHES = 500;

/** Sorts after every short string. */
const HIGHEST_TEXT = '\u{10FFFF}'.repeat(64);

/** A range, which an index on `column` serves. */
export function inPrefixRange(column: string, prefix: string): RawBuilder<boolean> {
  return sql`${sql.ref(column)} between ${prefix} and ${prefix + HIGHEST_TEXT}`;
}

/** The same test, in a form that leaves the planner on the index that gives the order. */
export function startsWith(column: string, prefix: string): RawBuilder<boolean> {
  return sql`(${sql.ref(column)} || '') between ${prefix} and ${prefix + HIGHEST_TEXT}`;
}
