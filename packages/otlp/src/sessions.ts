import type { Span } from '@rainlib/nexus-sdk';
import { entryOf, isJsonObject } from '@rainlib/nexus-sdk/internal';
import type { Part } from './part.js';
import { Notes, readRequest } from './read/read-request.js';
import { GAP_NOTICE } from './trace/draft.js';
import { mapTrace } from './trace/map-trace.js';
import { placeSpans } from './trace/place.js';
import { newSessionState, type SessionState } from './trace/session-state.js';
import { type Group, groupOf, type SessionName, sessionKey } from './trace/span.js';

interface OtlpSessions {
  sessions: (SessionName & { events: Span[] })[];
  /** What was rejected or incomplete, in sentences. */
  notes: string[];
  /** How many spans and log records were rejected. */
  rejected: number;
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
    for (const part of parts) entryOf(this.#traces, part.traceId, () => []).push(part);
    return new Set(parts.map((part) => part.traceId));
  }

  /** `customer` replaces the one that the spans name. */
  finish(operationOf: (session: SessionName) => string, customer?: string): OtlpSessions {
    const traces = Array.from(this.#traces.values(), (parts) => placeSpans(parts));
    traces.sort(([a], [b]) => Number((a?.start ?? 0n) - (b?.start ?? 0n)));
    const sessions = new Map<string, SessionName & { events: Span[]; state: SessionState }>();
    const open = ({ trace_id, awaits, ...name }: Group) =>
      entryOf(sessions, sessionKey(name), () => ({
        ...name,
        events: [],
        state: newSessionState(),
      }));
    const notices = new Set<string>();
    for (const spans of traces) {
      for (const { context } of spans) {
        context.customer = customer ?? context.customer;
        // What the files do not hold will never come.
        context.awaits = undefined;
      }
      const events = mapTrace(spans, {
        stateOf: (group) => open(group).state,
        lastSequence: () => 0,
        operationOf: (span) => operationOf(groupOf(span)),
      });
      for (const { span, from } of events) {
        open(groupOf(from)).events.push(span);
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
