import { MAX_CONTENT_DEPTH, MAX_SPAN_VALUES, OtlpError } from '../limits.js';
import type { Content, Facts, Gap, Role, Thrown } from '../part.js';
import { parseBoundedJson } from '../wire/json.js';
import type { OtlpRecord } from '../wire/records.js';

/** What OpenInference and Google's libraries write in place of content that they withhold. */
const PLACEHOLDERS: readonly unknown[] = ['__REDACTED__', '<elided>'];

export function isPlaceholder(value: unknown): boolean {
  return PLACEHOLDERS.includes(value);
}

/** Parses the JSON in one span's attributes within one allowance, and notes what it could not. */
export class SpanReader {
  readonly gaps = new Set<Gap>();
  readonly #allowance = { limit: MAX_SPAN_VALUES, used: 0 };
  /** A dialect may look at one attribute for its facts and again for its content. */
  readonly #parsed = new Map<string, unknown>();

  #parse(text: string): unknown {
    const value =
      this.#parsed.get(text) ?? parseBoundedJson(text, this.#allowance, MAX_CONTENT_DEPTH);
    this.#parsed.set(text, value);
    return value;
  }

  /** A value that may be JSON text or ordinary text, such as a tool's result. */
  loose(value: unknown): unknown {
    if (typeof value !== 'string' || !/^\s*[[{"]/.test(value)) return value;
    try {
      return this.#parse(value);
    } catch {
      return value;
    }
  }

  /** A value that the dialect says is structured, or JSON text. Undefined if it cannot be read. */
  json(value: unknown): unknown {
    if (typeof value !== 'string') return value ?? undefined;
    if (isPlaceholder(value)) return this.gap('hidden');
    if (!/^\s*[[{]/.test(value)) return value === '' ? undefined : this.gap('unread_dialect');
    try {
      return this.#parse(value);
    } catch (error) {
      // An SDK's limit on the length of a value cuts it with no mark.
      return this.gap(
        error instanceof OtlpError && error.code !== 'malformed' ? 'too_large' : 'truncated',
      );
    }
  }

  /** Reads each item of a list. One that `read` throws a TypeError for spoils the whole list. */
  list<T>(value: unknown, read: (item: unknown) => T[]): T[] | undefined {
    const list = this.json(value);
    if (list === undefined) return undefined;
    return this.attempt(() => (Array.isArray(list) ? list : [list]).flatMap((item) => read(item)));
  }

  /** The mappers throw a TypeError for a shape that they do not know. */
  attempt<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (error instanceof TypeError) return this.gap('unread_dialect');
      throw error;
    }
  }

  gap(gap: Gap): undefined {
    this.gaps.add(gap);
    return undefined;
  }
}

export interface Findings extends Facts {
  /** A session that is named in some other way than by one of `sessionKeys`. */
  session?: string | undefined;
  /** A failure that the span's status may not show. */
  failed?: true | undefined;
  /** An exception that the library tells of in its own attributes. */
  thrown?: Thrown | undefined;
  /** The library says that it cut the span's content. */
  isCut?: true | undefined;
  total_tokens?: number | undefined;
}

/** One convention for describing an agent in spans. A span may follow several. */
export interface Dialect {
  /** The attributes that name a session, in order of preference. */
  sessionKeys: string[];
  /** Gives no role for a span that is not a model call, a tool run or an agent in this dialect. */
  facts(span: OtlpRecord, reader: SpanReader): Findings;
  content(span: OtlpRecord, role: Role, reader: SpanReader): Content;
}
