import type { EvidenceBatchResult } from '../protocol/ack.js';
import { type EvidenceItem, encodeEvidenceBatch } from '../protocol/batch.js';
import { NexusError } from '../protocol/errors.js';
import {
  hexRule,
  invalidRequest,
  isIdentifier,
  isSpanId,
  isTraceId,
  textRule,
} from '../protocol/identifiers.js';
import { MAX_IDENTIFIER_BYTES, MAX_PAGE_ROWS } from '../protocol/limits.js';
import type { JsonValue } from '../protocol/payload.js';
import { type ReplayEvent, replayEventSpan } from '../protocol/replay-event.js';
import type { Span } from '../protocol/span.js';
import { exchange } from '../transport/exchange.js';
import { headerValue, type Settings } from '../transport/settings.js';
import { withQuery } from '../transport/target.js';
import { batchCall, jsonBody, listCall, operationPath, route } from './calls.js';
import { clientSettings } from './options.js';
import { makeOutlet, OUTLET } from './outlet.js';
import {
  readContent,
  readOperation,
  readReport,
  readSession,
  readSessionEvent,
  readSpan,
  readTrace,
} from './replies.js';
import type {
  CallOptions,
  MeteringSpanReply,
  NexusClientOptions,
  Operation,
  OperationFields,
  OperationListOptions,
  Page,
  PageOptions,
  ReportResult,
  RequestOptions,
  SessionEvent,
  SessionListOptions,
  SessionSummary,
  SpanContent,
  TraceListOptions,
  TraceSummary,
} from './types.js';

/** One method for each route. Each retries what is safe to retry, and fails with a `NexusError`. */
export class NexusClient {
  // Private to the language, so that printing a client cannot show the key.
  readonly #settings: Settings;

  constructor(options: NexusClientOptions = {}) {
    this.#settings = clientSettings(options);
    Object.defineProperty(this, OUTLET, { value: makeOutlet(this.#settings) });
  }

  async reportReplayEvent(
    operationId: string,
    event: ReplayEvent,
    options?: CallOptions,
  ): Promise<ReportResult> {
    return this.reportSpan(operationId, replayEventSpan(event), options);
  }

  /** Reports a span in wire shape, which only the server checks. */
  async reportSpan(
    operationId: string,
    span: Span,
    options: CallOptions = {},
  ): Promise<ReportResult> {
    const sent = { ...span };
    return exchange(this.#settings, {
      ...route('POST', `${operationPath(operationId)}/spans:report`, options),
      body: jsonBody(sent),
      isReport: true,
      parse: (text) => readReport(text, operationId, sent),
    });
  }

  /** Reports 1 to 100 items. A rejected item is part of the result, and no error. */
  async batchReportMeteringEvidence(
    operationId: string,
    items: readonly EvidenceItem[],
    options: CallOptions = {},
  ): Promise<EvidenceBatchResult> {
    const body = encodeEvidenceBatch(items);
    const keys = items.map((item) => item.eventKey);
    return exchange(this.#settings, await batchCall(operationId, keys, body, options));
  }

  /** Makes an operation, or changes the fields that are given. */
  async putOperation(
    operationId: string,
    fields: OperationFields = {},
    options: CallOptions = {},
  ): Promise<Operation> {
    return exchange(this.#settings, {
      ...route('PUT', operationPath(operationId), options),
      body: jsonBody({
        operation_key: fields.operationKey,
        operation_type: fields.operationType,
        entry_point: fields.entryPoint,
        status: fields.status,
        delegates: fields.delegates,
      }),
      parse: (text) => readOperation(JSON.parse(text)),
    });
  }

  /** One page of a session's events, in the order they occurred, without their bodies. */
  async listSessionEvents(
    sessionId: string,
    options: PageOptions = {},
  ): Promise<Page<SessionEvent>> {
    if (!isIdentifier(sessionId)) throw invalidRequest('sessionId', textRule(MAX_IDENTIFIER_BYTES));
    const call = listCall('/session-events', { session_id: sessionId }, options, readSessionEvent);
    return exchange(this.#settings, call);
  }

  /** Every event of a session, fetching pages as they are needed. */
  async *iterateSessionEvents(
    sessionId: string,
    options: PageOptions = {},
  ): AsyncGenerator<SessionEvent, void, undefined> {
    let { cursor, limit = MAX_PAGE_ROWS } = options;
    do {
      const page = await this.listSessionEvents(sessionId, { ...options, limit, cursor });
      if (cursor && page.nextCursor === cursor) {
        throw new NexusError('RESPONSE_INVALID', 'the cursor did not advance', { status: 200 });
      }
      yield* page.data;
      cursor = page.nextCursor;
    } while (cursor);
  }

  /** Sessions, the one with the latest arrival first. */
  async listSessions(options: SessionListOptions = {}): Promise<Page<SessionSummary>> {
    const filters = { q: options.q, type: options.type };
    return exchange(this.#settings, listCall('/sessions', filters, options, readSession));
  }

  async listOperations(options: OperationListOptions = {}): Promise<Page<Operation>> {
    const filters = {
      operation_id: options.operationId,
      status: options.status,
      operation_key: options.operationKey,
    };
    return exchange(this.#settings, listCall('/operations', filters, options, readOperation));
  }

  async listTraces(options: TraceListOptions = {}): Promise<Page<TraceSummary>> {
    const filters = {
      operation_id: options.operationId,
      status: options.status,
      operation_status: options.operationStatus,
      entry_point: options.entryPoint,
      operation_type: options.operationType,
      q: options.q,
    };
    return exchange(this.#settings, listCall('/traces', filters, options, readTrace));
  }

  async listTraceSpans(
    traceId: string,
    options: PageOptions = {},
  ): Promise<Page<MeteringSpanReply>> {
    if (!isTraceId(traceId)) throw invalidRequest('traceId', hexRule(32));
    return exchange(this.#settings, listCall(`/traces/${traceId}/spans`, {}, options, readSpan));
  }

  /** @throws NexusError `CONTENT_UNAVAILABLE`, with the `reason`, if the span has no body. */
  async getSpanContent(
    operationId: string,
    spanId: string,
    options: CallOptions = {},
  ): Promise<SpanContent> {
    if (!isSpanId(spanId)) throw invalidRequest('spanId', hexRule(16));
    return exchange(this.#settings, {
      ...route('GET', `${operationPath(operationId)}/spans/${spanId}/content`, options),
      parse: (text) => readContent(text, spanId),
    });
  }

  /**
   * Calls any path under the base URL, and gives its JSON (null for an empty reply).
   * It checks no acknowledgement, so report through the typed methods.
   */
  async request<Reply = JsonValue>(
    method: string,
    path: string,
    options: RequestOptions = {},
  ): Promise<Reply> {
    if (!path.startsWith('/')) throw invalidRequest('path', 'must start with "/"');
    const headers = Object.entries(options.headers ?? {}).map(([name, value]) => [
      name.toLowerCase(),
      headerValue('a header', value),
    ]);
    return exchange(this.#settings, {
      method,
      target: withQuery(path, options.query),
      headers: Object.fromEntries(headers),
      body: options.body === undefined ? undefined : jsonBody(options.body),
      signal: options.signal,
      parse: (text) => JSON.parse(text || 'null'),
    });
  }
}
