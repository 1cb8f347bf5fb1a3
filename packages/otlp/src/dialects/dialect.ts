import type { Content, Facts, Role } from '../part.js';
import type { SpanReader } from '../read/span-reader.js';
import type { OtlpRecord } from '../wire/records.js';

export interface Findings extends Facts {
  /** A session that is named in some other way than by one of `sessionKeys`. */
  session?: string | undefined;
  /** A failure that the span's status may not show. */
  failed?: true | undefined;
  /** An exception that the library tells of in its own attributes. */
  thrown?: { name: string; message: string | undefined } | undefined;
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
