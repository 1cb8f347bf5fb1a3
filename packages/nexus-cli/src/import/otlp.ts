import { hash } from 'node:crypto';
import { OTLP_JSON, OtlpError, SessionMapper, type SessionName } from '@rainlib/nexus-otlp';
import { stringifyExactJson } from '@rainlib/nexus-replay-view';
import type { EventSink } from '../client/upload.js';

export const OTLP_FORMAT_NAME = 'OTLP JSON';

/** The part of a file's summary that is known only once every file has been read. */
interface Found {
  file: string;
  sessions: Set<string>;
  events: number;
}

/** A second import must arrive at the same ID, in any later release. */
function operationOf({ sessionId, customer }: SessionName): string {
  const name = ['nexus:otlp-import:v1', customer, sessionId].join('\n');
  return `import-${hash('sha256', name).slice(0, 32)}`;
}

/** Gathers the OTLP requests of all files, since one trace's spans and logs may be in several. */
export class OtlpImport {
  readonly #mapper = new SessionMapper();
  /** The files that hold a part of each trace. Its events count towards the first. */
  readonly #files = new Map<string, Set<Found>>();
  #place: string | undefined;

  constructor(private readonly sink: EventSink) {}

  add(request: unknown, place: string, file: Found): void {
    this.#place =
      this.#place === undefined || this.#place === file.file ? file.file : 'the OTLP files';
    try {
      // Through text, so that numbers and limits are read exactly as the server reads them.
      const decoded = OTLP_JSON.decode(Buffer.from(stringifyExactJson(request)), 'traces');
      for (const traceId of this.#mapper.add(decoded)) {
        this.#files.set(traceId, (this.#files.get(traceId) ?? new Set()).add(file));
      }
    } catch (error) {
      if (!(error instanceof OtlpError)) throw error;
      this.sink.problems.add(place, `is not valid OTLP: ${error.message}`);
    }
  }

  async finish(customer: string | undefined): Promise<void> {
    const origin = this.#place;
    if (origin === undefined) return;
    const { sessions, notes, rejected } = this.#mapper.finish({ customer, operationOf });
    for (const note of notes) this.sink.note(`${origin}: ${note}`);
    if (rejected > 0)
      this.sink.problems.add(origin, 'some spans or log records were rejected', rejected);
    if (sessions.length === 0) this.sink.problems.add(origin, 'no span is a model call or a tool');
    for (const { sessionId, customer: customerAccountId, operationId, events } of sessions) {
      for (const span of events) {
        const files = [...(this.#files.get(span.trace_id) ?? [])];
        for (const file of files) file.sessions.add(sessionId);
        if (files[0]) files[0].events++;
        await this.sink.add({ operationId, customerAccountId, sessionId, span, origin });
      }
    }
  }
}
