import type { Span } from '@rainlib/nexus-sdk';
import type { Part } from './part.js';
import { Notes } from './read/notes.js';
import { readRequest } from './read/read-request.js';
import { GAP_NOTICE } from './trace/draft.js';
import { mapTrace, type SessionName, sessionKey, sessionOf } from './trace/map-trace.js';
import { newMemory, type SessionMemory } from './trace/memory.js';
import { placeSpans } from './trace/place.js';

export interface OtlpSession extends SessionName {
  operationId: string;
  events: Span[];
}

export interface OtlpSessions {
  sessions: OtlpSession[];
  /** How many spans the requests held. */
  spans: number;
  /** What was rejected or incomplete, in sentences. */
  notes: string[];
  rejected: number;
}

export interface SessionOptions {
  /** Replace the session or the customer that the spans name. */
  session?: string | undefined;
  customer?: string | undefined;
  operationOf(session: SessionName): string;
}

/** Gathers decoded requests, in any order, and maps them as the server would once all had come. */
export class SessionMapper {
  readonly #notes = new Notes();
  readonly #traces = new Map<string, Part[]>();

  /** Takes a request of traces or of logs, in the shape of OTLP/JSON. @throws OtlpError */
  add(request: unknown): void {
    for (const signal of ['traces', 'logs'] as const) {
      for (const part of readRequest(request, signal, this.#notes)) {
        if (!this.#traces.get(part.traceId)?.push(part)) this.#traces.set(part.traceId, [part]);
      }
    }
  }

  finish({ session, customer, operationOf }: SessionOptions): OtlpSessions {
    const traces = [...this.#traces]
      .map(([traceId, parts]) => ({ traceId, spans: placeSpans(parts, new Map()) }))
      .sort((a, b) => Number((a.spans[0]?.start ?? 0n) - (b.spans[0]?.start ?? 0n)));
    const sessions = new Map<string, OtlpSession & { memory: SessionMemory }>();
    const open = (name: SessionName) => {
      const key = sessionKey(name);
      const known = sessions.get(key) ?? {
        ...name,
        operationId: operationOf(name),
        events: [],
        memory: newMemory(),
      };
      sessions.set(key, known);
      return known;
    };
    const notices = new Set<string>();
    for (const { traceId, spans } of traces) {
      for (const { context } of spans) {
        context.session = session ?? context.session;
        context.customer = customer ?? context.customer;
      }
      const events = mapTrace(traceId, spans, {
        memoryOf: (name) => open(name).memory,
        lastSequence: () => 0,
        operationOf: (span) => open(sessionOf(traceId, span)).operationId,
        filedUnderTrace: false,
      });
      for (const { span, from } of events) {
        open(sessionOf(traceId, from)).events.push(span);
        if (span.name === GAP_NOTICE.type)
          notices.add(JSON.parse(span.output_preview ?? '').message);
      }
    }
    const lines = this.#notes.lines();
    const untold = [...notices].filter((notice) => !lines.some((line) => line.startsWith(notice)));
    return {
      sessions: [...sessions.values()].filter(({ events }) => events.length > 0),
      spans: traces.reduce((count, { spans }) => count + spans.length, 0),
      notes: [...lines, ...untold],
      rejected: this.#notes.rejected,
    };
  }
}
