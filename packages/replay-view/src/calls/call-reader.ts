import type { SessionContent } from '@rainlib/nexus-sdk';
import {
  type BodyReference,
  type BodySource,
  fieldsIn,
  isCount,
  isJsonObject,
  type JsonObject,
  textDigest,
} from '@rainlib/nexus-sdk/internal';
import { listOf } from '../content.js';
import { parseExactJson } from '../exact-json.js';

/** The only key of an object that stands where a part of a request or reply is gone. */
export const MISSING_MARKER = 'nexus.missing';

/** Far more than any request has. Runs can repeat, so a forged chain could double a list at each link. */
const MAX_ITEMS = 1_000_000;

/** Stands for one field, one item of a list, or a whole body. */
class Missing {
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
function applyReferences(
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
function withMarkers(body: JsonObject | Missing): {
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

/** What the reader needs of an event that was listed with its body. */
export type BodyRow = Pick<
  SessionContent,
  'operationId' | 'spanId' | 'customerAccountId' | 'text' | 'contentUnavailable'
>;

/** A request or reply, as whole as the session's events allow. */
export interface RebuiltBody {
  api?: string;
  /** Set if the body was not seen as it was sent, but made from telemetry. */
  origin?: string;
  /** With exact numbers, and a `nexus.missing` marker wherever a part, or the whole, is gone. */
  value: JsonObject;
  missing: MissingPart[];
}

/** Enough to step back and forth through a conversation without rebuilding each chain again. */
const MAX_CACHED_BODIES = 64;

function parse(text: string): JsonObject {
  try {
    return fieldsIn(parseExactJson(text));
  } catch {
    return {};
  }
}

function keyOf({ customerAccountId, operationId, spanId }: BodyRow): string {
  return JSON.stringify([customerAccountId, operationId, spanId]);
}

function textOf(row: BodyRow | undefined): string | Missing {
  return row?.text ?? new Missing(row ? (row.contentUnavailable ?? 'not_captured') : 'not_found');
}

type Rebuilt = { digest: string; envelope: JsonObject; value: JsonObject } | Missing;

/** Rebuilds the requests and replies of one session, and reads only the bodies that each rests on. */
export class CallReader {
  readonly #rows = new Map<string, BodyRow>();
  readonly #cache = new Map<BodyRow, Rebuilt>();

  constructor(rows: Iterable<BodyRow>) {
    for (const row of rows) this.#rows.set(keyOf(row), row);
  }

  /** `row` is a `model.requested` or a `model.completed`. */
  async read(row: BodyRow): Promise<RebuiltBody> {
    const rebuilt = await this.#rebuild(row, new Map());
    if (rebuilt instanceof Missing) return withMarkers(rebuilt);
    const { api, origin } = rebuilt.envelope;
    return {
      ...(typeof api === 'string' && { api }),
      ...(typeof origin === 'string' && { origin }),
      ...withMarkers(rebuilt.value),
    };
  }

  /** A reference never leaves its customer, and these rows are of one session. */
  #find(
    { customerAccountId }: BodyRow,
    operationId: unknown,
    spanId: unknown,
  ): BodyRow | undefined {
    return this.#rows.get(keyOf({ customerAccountId, operationId, spanId } as BodyRow));
  }

  #joinPieces(row: BodyRow, pieces: unknown[], digest: unknown): string | Missing {
    let joined = '';
    // A piece that is named again adds nothing, so a forged list cannot multiply one.
    for (const spanId of new Set(pieces)) {
      const piece = textOf(this.#find(row, row.operationId, spanId));
      if (piece instanceof Missing) return piece;
      joined += String(parse(piece).text);
    }
    return textDigest(joined) === digest ? joined : new Missing('mismatch');
  }

  /** `seen` holds what this read has met, so that it rebuilds nothing twice, and ends a circle. */
  async #rebuild(row: BodyRow, seen: Map<BodyRow, Rebuilt>): Promise<Rebuilt> {
    const known = seen.get(row) ?? this.#cache.get(row);
    if (known) return known;
    seen.set(row, new Missing('mismatch'));
    const rebuilt = await this.#resolve(row, seen);
    seen.set(row, rebuilt);
    this.#cache.set(row, rebuilt);
    if (this.#cache.size > MAX_CACHED_BODIES) {
      this.#cache.delete(this.#cache.keys().next().value as BodyRow);
    }
    return rebuilt;
  }

  async #resolve(row: BodyRow, seen: Map<BodyRow, Rebuilt>): Promise<Rebuilt> {
    // Each link of a chain begins on an empty stack, however long the chain is.
    await Promise.resolve();
    const stored = textOf(row);
    if (stored instanceof Missing) return stored;
    let envelope = parse(stored);
    if (Array.isArray(envelope.pieces)) {
      const joined = this.#joinPieces(row, envelope.pieces, envelope.digest);
      if (joined instanceof Missing) return joined;
      envelope = parse(joined);
    }
    if (!isJsonObject(envelope.body)) return new Missing('malformed');

    const sources: (JsonObject | Missing)[] = [];
    for (const named of listOf(envelope.sources)) {
      const { operation, span, digest }: Partial<BodySource> = Object(named);
      const holder = this.#find(row, operation, span);
      const source = holder ? await this.#rebuild(holder, seen) : new Missing('not_found');
      if (source instanceof Missing) sources.push(source);
      else sources.push(source.digest === digest ? source.value : new Missing('mismatch'));
    }

    const value = applyReferences(envelope.body, envelope.refs, sources);
    return value instanceof Missing ? value : { digest: textDigest(stored), envelope, value };
  }
}
