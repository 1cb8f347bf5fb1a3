import type { Span } from '@rainlib/nexus-sdk';
import { isJsonObject } from '@rainlib/nexus-sdk/internal';
import type { Part } from './part.js';
import { Notes, readRequest } from './read/read-request.js';
import { GAP_NOTICE } from './trace/draft.js';
import { mapTrace } from './trace/map-trace.js';
import { placeSpans } from './trace/place.js';
import { newSessionState, type SessionState } from './trace/session-state.js';
import { groupOf, type SessionName, sessionKey } from './trace/span.js';

interface OtlpSession extends SessionName {
  operationId: string;
  events: Span[];
}

interface OtlpSessions {
  sessions: OtlpSession[];
  /** What was rejected or incomplete, in sentences. */
  notes: string[];
  /** How many spans and log records were rejected. */
  rejected: number;
}

interface SessionOptions {
  /** Replaces the customer that the spans name. */
  customer?: string | undefined;
  operationOf(session: SessionName): string;
}

/** Whether a parsed value is an export request of OTLP/JSON. One of metrics holds nothing to map. */
export function isOtlpRequest(value: unknown): boolean {
  const lists = ['resourceSpans', 'resourceLogs', 'resourceMetrics', 'resource_spans'];
  return isJsonObject(value) && lists.some((name) => name in value);
}

/** Gathers decoded requests, in any order, and maps them as the server would once all had come. */
export class SessionMapper {
  readonly #notes = new Notes();
  readonly #traces = new Map<string, Part[]>();

  /**
   * Takes a request of traces or of logs, in the shape of OTLP/JSON, and gives its trace IDs.
   * @throws OtlpError, and then takes none of it.
   */
  add(request: unknown): Set<string> {
    const parts = (['traces', 'logs'] as const).flatMap((signal) => [
      ...readRequest(request, signal, this.#notes),
    ]);
    for (const part of parts) {
      if (!this.#traces.get(part.traceId)?.push(part)) this.#traces.set(part.traceId, [part]);
    }
    return new Set(parts.map((part) => part.traceId));
  }

  finish({ customer, operationOf }: SessionOptions): OtlpSessions {
    const traces = [...this.#traces]
      .map(([traceId, parts]) => ({ traceId, spans: placeSpans(parts) }))
      .sort((a, b) => Number((a.spans[0]?.start ?? 0n) - (b.spans[0]?.start ?? 0n)));
    const sessions = new Map<string, OtlpSession & { state: SessionState }>();
    const open = (name: SessionName) => {
      const key = sessionKey(name);
      const session = sessions.get(key) ?? {
        sessionId: name.sessionId,
        customer: name.customer,
        operationId: operationOf(name),
        events: [],
        state: newSessionState(),
      };
      sessions.set(key, session);
      return session;
    };
    const notices = new Set<string>();
    for (const { traceId, spans } of traces) {
      for (const { context } of spans) {
        context.customer = customer ?? context.customer;
        // What the files do not hold will never come.
        context.awaits = undefined;
      }
      const events = mapTrace(traceId, spans, {
        stateOf: (name) => open(name).state,
        lastSequence: () => 0,
        operationOf: (span) => open(groupOf(traceId, span.context)).operationId,
      });
      for (const { span, from } of events) {
        open(groupOf(traceId, from.context)).events.push(span);
        if (span.name === GAP_NOTICE.type)
          notices.add(JSON.parse(span.output_preview ?? '').message);
      }
    }
    const lines = this.#notes.lines();
    const untold = [...notices].filter((notice) => !lines.some((line) => line.startsWith(notice)));
    return {
      sessions: [...sessions.values()].filter(({ events }) => events.length > 0),
      notes: [...lines, ...untold],
      rejected: this.#notes.rejected,
    };
  }
}
