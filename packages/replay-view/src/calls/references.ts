import { type BodyReference, isCount, type JsonObject } from '@rainlib/nexus-sdk/internal';

/** The only key of an object that stands where a part of a request or reply is gone. */
export const MISSING_MARKER = 'nexus.missing';

/** Far more than any request has. Runs can repeat, so a forged chain could double a list at each link. */
const MAX_ITEMS = 1_000_000;

/** Stands for one field, one item of a list, or a whole body. */
export class Missing {
  constructor(readonly reason: string) {}
}

export interface MissingPart {
  /** Absent if the whole body is gone. */
  field?: string;
  /**
   * The server's reason for having no body; or `not_found`, for an event that the session lacks;
   * `mismatch`, for one with another body than was referred to; or `malformed`.
   */
  reason: string;
  /** How many items of a list. */
  items?: number;
}

function partOf(source: JsonObject | Missing | undefined, field: string): unknown {
  if (source instanceof Missing) return source;
  return source && Object.hasOwn(source, field) ? source[field] : new Missing('malformed');
}

function withRuns(
  kept: unknown[],
  runs: BodyReference[],
  sources: (JsonObject | Missing)[],
): unknown[] | Missing {
  const items: unknown[] = [];
  let next = 0;
  for (const { field, source, from, count, at } of runs) {
    const isRun = isCount(from) && isCount(count) && isCount(at);
    if (!isRun || at + count > MAX_ITEMS) return new Missing('malformed');
    while (items.length < at && next < kept.length) items.push(kept[next++]);
    if (items.length !== at) return new Missing('malformed');
    const list = partOf(sources[source], field);
    const isThere = Array.isArray(list) && from + count <= list.length;
    const gone = list instanceof Missing ? list : new Missing('malformed');
    for (let n = 0; n < count; n++) items.push(isThere ? list[from + n] : gone);
  }
  return items.concat(kept.slice(next));
}

/** Puts back into `body` what `refs` took out. `sources` are the rebuilt bodies that they name. */
export function applyReferences(
  body: JsonObject,
  refs: unknown,
  sources: (JsonObject | Missing)[],
): JsonObject | Missing {
  if (refs === undefined) return body;
  if (!Array.isArray(refs)) return new Missing('malformed');
  const all: BodyReference[] = refs.map((ref) => Object(ref));
  const fields = Object.entries(body).map(([field, kept]) => {
    const own = all.filter((ref) => ref.field === field);
    if (!own[0]) return [field, kept];
    if (Array.isArray(kept)) return [field, withRuns(kept, own, sources)];
    return [field, partOf(sources[own[0].source], field)];
  });
  return Object.fromEntries(fields);
}

/** Turns each `Missing`, or each stretch of them in a list, into a marker, and lists them. */
export function withMarkers(body: JsonObject | Missing): {
  value: JsonObject;
  missing: MissingPart[];
} {
  const missing: MissingPart[] = [];
  function mark(about: MissingPart): JsonObject {
    missing.push(about);
    const { field, ...details } = about;
    return { [MISSING_MARKER]: details };
  }
  function markItems(field: string, items: unknown[]): unknown[] {
    const marked: unknown[] = [];
    for (let at = 0; at < items.length; ) {
      const start = at;
      const item = items[at++];
      if (item instanceof Missing) {
        const isSame = (next: unknown) => next instanceof Missing && next.reason === item.reason;
        while (isSame(items[at])) at++;
        marked.push(mark({ field, reason: item.reason, items: at - start }));
      } else marked.push(item);
    }
    return marked;
  }
  if (body instanceof Missing) return { value: mark({ reason: body.reason }), missing };
  const fields = Object.entries(body).map(([field, part]) => {
    if (part instanceof Missing) return [field, mark({ field, reason: part.reason })];
    return [field, Array.isArray(part) ? markItems(field, part) : part];
  });
  return { value: Object.fromEntries(fields), missing };
}
