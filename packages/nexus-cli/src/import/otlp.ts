import { hash } from 'node:crypto';
import { OTLP_JSON, OtlpError, SessionMapper, type SessionName } from '@rainlib/nexus-otlp';
import { stringifyExactJson } from '@rainlib/nexus-replay-view';
import type { Span } from '@rainlib/nexus-sdk';
import { entryOf } from '@rainlib/nexus-sdk/internal';
import type { EventSink, UploadEvent } from '../client/upload.js';
import type { EarlierImports } from './earlier-imports.js';
import type { FileSummary } from './format.js';

export const OTLP_FORMAT_NAME = 'OTLP JSON';

/** A second import must arrive at the same ID, in any later release. */
function operationOf(sessionId: string, customer: string): string {
  const name = ['nexus:otlp-import:v1', customer, sessionId].join('\n');
  return `import-${hash('sha256', name).slice(0, 32)}`;
}

function movedTo(sessionId: string, span: Span): Span {
  const attributes = JSON.parse(span.attributes_json);
  attributes['nexus.replay'].session_id = sessionId;
  return { ...span, attributes_json: JSON.stringify(attributes) };
}

/** Gathers the OTLP requests of all files, since one trace's spans and logs may be in several. */
export class OtlpImport {
  readonly #mapper = new SessionMapper();
  /** The files that hold a part of each trace. Its events count towards the first. */
  readonly #files = new Map<string, Set<FileSummary>>();
  #place: string | undefined;

  constructor(
    private readonly sink: EventSink,
    private readonly earlier: EarlierImports,
  ) {}

  add(request: unknown, place: string, file: FileSummary): void {
    this.#place =
      this.#place === undefined || this.#place === file.file ? file.file : 'the OTLP files';
    try {
      // Through text, so that numbers and limits are read exactly as the server reads them.
      const decoded = OTLP_JSON.decode(Buffer.from(stringifyExactJson(request)), 'traces');
      for (const traceId of this.#mapper.add(decoded)) {
        entryOf(this.#files, traceId, () => new Set()).add(file);
      }
    } catch (error) {
      if (!(error instanceof OtlpError)) throw error;
      this.sink.problems.add(place, `is not valid OTLP: ${error.message}`);
    }
  }

  async finish({ customer, session }: { customer?: string; session?: string }): Promise<void> {
    const origin = this.#place;
    if (origin === undefined) return;
    const operationFor = (name: SessionName) =>
      operationOf(session ?? name.session_id, name.customer);
    const { sessions, notes, rejected } = this.#mapper.finish(operationFor, customer);
    if (session !== undefined && sessions.length > 1) {
      throw new Error(
        `${origin}: --session names one session, and the traces have ${sessions.length}; nothing was stored`,
      );
    }
    for (const note of notes) this.sink.note(`${origin}: ${note}`);
    if (rejected > 0)
      this.sink.problems.add(origin, 'some spans or log records were rejected', rejected);
    if (sessions.length === 0) this.sink.problems.add(origin, 'no span is a model call or a tool');
    const traces = new Map<string, UploadEvent[]>();
    for (const { events, ...name } of sessions) {
      const sessionId = session ?? name.session_id;
      const ids = { operationId: operationFor(name), customerAccountId: name.customer, sessionId };
      for (const mapped of events) {
        const span = session === undefined ? mapped : movedTo(session, mapped);
        const files = [...(this.#files.get(span.trace_id) ?? [])];
        for (const file of files) file.sessions.add(sessionId);
        if (files[0]) files[0].events++;
        entryOf(traces, span.trace_id, () => []).push({ ...ids, span, origin });
      }
    }
    // Only what the flags fix is sure to be where an earlier release put it.
    const operationId = session === undefined ? undefined : sessions.map(operationFor)[0];
    for (const [traceId, events] of traces) {
      await this.earlier.addTrace({ traceId, operationId, customerAccountId: customer }, events);
    }
  }
}
