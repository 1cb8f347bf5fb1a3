import type { SessionContent } from '@rainlib/nexus-sdk';
import {
  type BodySource,
  isJsonObject,
  type JsonObject,
  textDigest,
} from '@rainlib/nexus-sdk/internal';
import { listOf, objectAt } from '../content.js';
import { parseExactJson } from '../exact-json.js';
import { applyReferences, Missing, type MissingPart, withMarkers } from './references.js';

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
    return objectAt(parseExactJson(text));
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
