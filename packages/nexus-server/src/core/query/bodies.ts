import { findBodies, measureBodies } from '../../store/bodies.js';
import type { StoredSpan } from '../../store/spans.js';
import { findContentState } from '../../store/spans.js';
import type { MissingContent } from '../../store/tables.js';
import type { Caller } from '../access/caller.js';
import { contentState } from '../content-state.js';
import type { Service } from '../service.js';

/** The longest page of such bodies is about one reply. A larger one is read only if it fits. */
const MAX_INLINE_BYTES = 4096;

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
  const readable = rows.filter((row) => contentState(row, retention_days) === 'stored');
  const ids = readable.map((row) => row.id);
  const measured = await measureBodies(store.db, ids, MAX_INLINE_BYTES);
  let bytes = 0;
  const taken = rows.filter((row, index) => {
    bytes += measured.get(row.id)?.bytes ?? 0;
    return index === 0 || bytes <= maxBytes;
  });
  const largeIds = taken.map((row) => row.id).filter((id) => measured.get(id)?.sealed === null);
  const large = await findBodies(store.db, largeIds);

  const events: WithBody[] = [];
  for (const row of taken) {
    const { key_id = '', sealed } = measured.get(row.id) ?? {};
    const body = sealed ? { key_id, sealed } : large.get(row.id);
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
