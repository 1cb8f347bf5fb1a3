import { findBodies, measureBodies } from '../../store/bodies.js';
import type { StoredSpan } from '../../store/spans.js';
import { findContentState } from '../../store/spans.js';
import type { MissingContent } from '../../store/tables.js';
import type { Caller } from '../access/caller.js';
import { contentState } from '../content-state.js';
import type { Service } from '../service.js';

/** An event with its body, or with the reason that it has none. */
export type WithBody = { row: StoredSpan } & (
  | { text: string; missing?: undefined }
  | { text?: undefined; missing: MissingContent }
);

/** As many of the first rows as have `maxBytes` of bodies between them, and at least one. */
export async function withBodies(
  { store, keyring }: Service,
  { retention_days }: Caller,
  rows: StoredSpan[],
  maxBytes: number,
): Promise<WithBody[]> {
  const readableIds = (some: StoredSpan[]) =>
    some.filter((row) => contentState(row, retention_days) === 'stored').map((row) => row.id);
  const sizes = await measureBodies(store.db, readableIds(rows));
  let bytes = 0;
  const taken = rows.filter((row, index) => {
    bytes += sizes.get(row.id) ?? 0;
    return index === 0 || bytes <= maxBytes;
  });
  const bodies = await findBodies(store.db, readableIds(taken));

  const events: WithBody[] = [];
  for (const row of taken) {
    const body = bodies.get(row.id);
    if (body) {
      events.push({ row, text: keyring.open(row, body) });
      continue;
    }
    let missing = contentState(row, retention_days);
    // It went between the two reads, and the span now says why.
    if (missing === 'stored') missing = await findContentState(store.db, row.id);
    if (missing === 'stored') throw new Error(`the body of span row ${row.id} is missing`);
    events.push({ row, missing });
  }
  return events;
}
