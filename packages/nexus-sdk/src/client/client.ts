import { type EvidenceBatchResult, validateEvidenceAck } from '../protocol/ack.js';
import { type EvidenceItem, encodeEvidenceBatch, joinItems } from '../protocol/batch.js';
import { deriveDestination, evidenceBatchKey } from '../protocol/derived-ids.js';
import {
  checkOperationId,
  customerText,
  hexRule,
  idText,
  invalidRequest,
  isIdentifier,
  isSpanId,
  isTraceId,
  textRule,
} from '../protocol/identifiers.js';
import { MAX_CONTENT_PAGE_ROWS, MAX_IDENTIFIER_BYTES } from '../protocol/limits.js';
import type { JsonValue } from '../protocol/payload.js';
import { type ReplayEvent, replayEventSpan } from '../protocol/replay-event.js';
import type { Span } from '../protocol/span.js';
import { parseStrictJson } from '../protocol/strict-json.js';
import { utf8Encoder } from '../protocol/utf8.js';
import { type Call, exchange } from '../transport/exchange.js';
import { escapeComponent, type Query, withQuery } from '../transport/http.js';
import {
  headerValue,
  invalidConfig,
  resolveSettings,
  type Settings,
} from '../transport/settings.js';
import type { Batch, FormerSettings } from './batch-sender.js';
import type {
  EventListOptions,
  OperationListOptions,
  PageOptions,
  SearchOptions,
  SessionListOptions,
  SpanListOptions,
  StatsGrouping,
  StatsOptions,
  TraceListOptions,
} from './list-options.js';
import {
  iterate,
  PAGE_OPTIONS,
  type Rows,
  SESSION_FILTERS,
  TRACE_FILTERS,
  toWire,
} from './lists.js';
import * as replies from './replies.js';
import type {
  CallOptions,
  Erasure,
  MeteringSpanReply,
  NexusClientOptions,
  Operation,
  OperationFields,
  Page,
  ReportResult,
  RequestOptions,
  SearchHit,
  SearchPage,
  SessionContent,
  SessionEvent,
  SessionSummary,
  SpanContent,
  Stats,
  TraceSummary,
} from './types.js';

function sessionIdText(given: string | number): string {
  const sessionId = idText(given);
  if (isIdentifier(sessionId)) return sessionId;
  throw invalidRequest('sessionId', textRule(MAX_IDENTIFIER_BYTES));
}

function operationPath(operationId: string): string {
  checkOperationId(operationId);
  return `/operations/${escapeComponent('operationId', operationId)}`;
}

function jsonBody(value: unknown): Uint8Array<ArrayBuffer> {
  return utf8Encoder().encode(JSON.stringify(value));
}

interface Host {
  process?: { env?: Record<string, string | undefined> };
  window?: { document?: unknown };
}

function clientSettings(options: NexusClientOptions): Settings {
  const { process, window } = globalThis as Host;
  if (window?.document && !options.dangerouslyAllowBrowser) {
    throw invalidConfig('dangerouslyAllowBrowser', 'must be set: a page shows its key to visitors');
  }
  const required = (name: 'baseUrl' | 'apiKey', variable: string): string => {
    const value = options[name] ?? process?.env?.[variable];
    if (value) return value;
    throw invalidConfig(name, `is missing: pass it, or set ${variable}`);
  };
  const settings = resolveSettings(
    required('baseUrl', 'NEXUS_BASE_URL'),
    required('apiKey', 'NEXUS_API_KEY'),
    options,
  );
  const environment = options.environment ?? process?.env?.NEXUS_ENVIRONMENT;
  if (environment)
    settings.headers['x-nexus-environment'] = headerValue('environment', environment);
  return settings;
}

/** One method for each route. Each retries what is safe to retry, and fails with a `NexusError`. */
export class NexusClient {
  // Private to the language, so that printing a client cannot show the key.
  readonly #settings: Settings;

  constructor(options: NexusClientOptions = {}) {
    this.#settings = clientSettings(options);
  }

  get totalTimeoutMs(): number {
    return this.#settings.totalTimeoutMs;
  }

  /** A hash of the base URL and the key, by which a spool knows whose events it holds. */
  async destination(former: FormerSettings = {}): Promise<string> {
    const { baseUrl = this.#settings.baseUrl, apiKey = this.#settings.apiKey } = former;
    return deriveDestination(baseUrl.replace(/\/+$/, ''), apiKey);
  }

  /** One attempt with items that are encoded already. This is how a recorder sends. */
  async sendBatch(
    { operationId, customerAccountId, rows }: Batch,
    { signal }: Pick<CallOptions, 'signal'> = {},
  ): Promise<EvidenceBatchResult> {
    const body = joinItems(rows.map((row) => row.item));
    return this.#batch(operationId, rows, body, { customerAccountId, signal }, 1);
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
    return this.#call('POST', `${operationPath(operationId)}/spans:report`, options, {
      body: jsonBody(sent),
      isReport: true,
      parse: (text) => replies.readReport(parseStrictJson(text), operationId, sent),
    });
  }

  /** Reports 1 to 100 items. A rejected item is part of the result, and no error. */
  async batchReportMeteringEvidence(
    operationId: string,
    items: readonly EvidenceItem[],
    options: CallOptions = {},
  ): Promise<EvidenceBatchResult> {
    return this.#batch(operationId, items, encodeEvidenceBatch(items), options);
  }

  /** Makes an operation, or changes the fields that are given. */
  async putOperation(
    operationId: string,
    fields: OperationFields = {},
    options: CallOptions = {},
  ): Promise<Operation> {
    return this.#call('PUT', operationPath(operationId), options, {
      body: jsonBody({
        operation_key: fields.operationKey,
        operation_type: fields.operationType,
        entry_point: fields.entryPoint,
        status: fields.status,
        delegates: fields.delegates,
      }),
      parse: (text) => replies.readOperation(JSON.parse(text)),
    });
  }

  /** One page of a session's events, in the order they occurred, without their bodies. */
  async listSessionEvents(
    sessionId: string | number,
    options: EventListOptions = {},
  ): Promise<Page<SessionEvent>> {
    return this.#listEvents('/session-events', sessionId, options, replies.readSessionEvent);
  }

  /** Every event of a session. Like each iterator, it fetches pages as they are needed. */
  iterateSessionEvents(
    sessionId: string | number,
    options: EventListOptions = {},
  ): Rows<SessionEvent> {
    return iterate(options, (page) => this.listSessionEvents(sessionId, page));
  }

  /** One page of a session's events with their bodies. The key needs `trace.content.view`. */
  async listSessionContents(
    sessionId: string | number,
    options: EventListOptions = {},
  ): Promise<Page<SessionContent>> {
    return this.#listEvents('/session-contents', sessionId, options, replies.readSessionContent);
  }

  iterateSessionContents(
    sessionId: string | number,
    options: EventListOptions = {},
  ): Rows<SessionContent> {
    return iterate(
      options,
      (page) => this.listSessionContents(sessionId, page),
      MAX_CONTENT_PAGE_ROWS,
    );
  }

  /** Sessions, the one with the latest arrival first unless `sort` is given. */
  async listSessions(options: SessionListOptions = {}): Promise<Page<SessionSummary>> {
    const filters = [...SESSION_FILTERS, 'sort'] as const;
    return this.#list('/sessions', options, filters, replies.readSession);
  }

  iterateSessions(options: SessionListOptions = {}): Rows<SessionSummary> {
    return iterate(options, (page) => this.listSessions(page));
  }

  /** One page of the events that hold the text, newest first. The key needs `trace.content.view`. */
  async searchSessions(text: string, options: SearchOptions = {}): Promise<SearchPage> {
    const fields = { text, ...toWire(options, [...SESSION_FILTERS, 'role', ...PAGE_OPTIONS]) };
    return this.#post('/sessions:search', options, fields, replies.readSearchPage);
  }

  iterateSearchHits(text: string, options: SearchOptions = {}): Rows<SearchHit> {
    return iterate(options, (page) => this.searchSessions(text, page));
  }

  /** Adds up the calls of the sessions that pass the filters, in one row for each group. */
  async stats(by: StatsGrouping, options: StatsOptions = {}): Promise<Stats> {
    const names = [...SESSION_FILTERS, 'timeZone', 'sort', 'limit', 'withoutCustomer'] as const;
    return this.#get('/stats', options, { by, ...toWire(options, names) }, replies.readStats);
  }

  async listOperations(options: OperationListOptions = {}): Promise<Page<Operation>> {
    const filters = ['operationId', 'status', 'statusReported', 'operationKey'] as const;
    return this.#list('/operations', options, filters, replies.readOperation);
  }

  iterateOperations(options: OperationListOptions = {}): Rows<Operation> {
    return iterate(options, (page) => this.listOperations(page));
  }

  async listTraces(options: TraceListOptions = {}): Promise<Page<TraceSummary>> {
    return this.#list('/traces', options, TRACE_FILTERS, replies.readTrace);
  }

  iterateTraces(options: TraceListOptions = {}): Rows<TraceSummary> {
    return iterate(options, (page) => this.listTraces(page));
  }

  async listTraceSpans(
    traceId: string,
    options: SpanListOptions = {},
  ): Promise<Page<MeteringSpanReply>> {
    if (!isTraceId(traceId)) throw invalidRequest('traceId', hexRule(32));
    return this.#list(`/traces/${traceId}/spans`, options, ['operationId'], replies.readSpan);
  }

  iterateTraceSpans(traceId: string, options: SpanListOptions = {}): Rows<MeteringSpanReply> {
    return iterate(options, (page) => this.listTraceSpans(traceId, page));
  }

  /**
   * Removes a session's bodies for good: under one customer if `customerAccountId` is given, and
   * else under all. The key needs `governance.erase`.
   */
  async eraseSession(sessionId: string | number, options: CallOptions = {}): Promise<Erasure> {
    const fields = { session_id: sessionIdText(sessionId) };
    return this.#post('/erasures', options, fields, replies.readErasure);
  }

  /** Removes the bodies of all that a customer has so far. The key needs `governance.erase`. */
  async eraseCustomer(
    customerAccountId: string | number,
    options: Pick<CallOptions, 'signal'> = {},
  ): Promise<Erasure> {
    if (!idText(customerAccountId)) throw invalidRequest('customerAccountId', 'must be given');
    return this.#post('/erasures', { ...options, customerAccountId }, {}, replies.readErasure);
  }

  /** @throws NexusError `CONTENT_UNAVAILABLE`, with the `reason`, if the span has no body. */
  async getSpanContent(
    operationId: string,
    spanId: string,
    options: CallOptions = {},
  ): Promise<SpanContent> {
    if (!isSpanId(spanId)) throw invalidRequest('spanId', hexRule(16));
    const path = `${operationPath(operationId)}/spans/${spanId}/content`;
    return this.#get(path, options, {}, (wire) => replies.readContent(wire, spanId));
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

  #call<Reply>(
    method: string,
    path: string,
    { customerAccountId, signal }: CallOptions,
    { query, ...call }: Omit<Call<Reply>, 'method' | 'target'> & { query?: Query },
  ): Promise<Reply> {
    const customer = { customer_account_id: customerText(customerAccountId) };
    const target = withQuery(`/v1/metering${path}`, { ...query, ...customer });
    return exchange(this.#settings, { ...call, method, target, signal });
  }

  #get<Reply>(
    path: string,
    options: CallOptions,
    query: Query,
    read: replies.Read<Reply>,
  ): Promise<Reply> {
    return this.#call('GET', path, options, { query, parse: (text) => read(JSON.parse(text)) });
  }

  /** A call whose arguments travel in its body, the customer included. */
  #post<Reply>(
    path: string,
    options: CallOptions,
    fields: Query,
    read: replies.Read<Reply>,
  ): Promise<Reply> {
    const { customerAccountId, signal } = options;
    const body = jsonBody({ ...fields, customer_account_id: customerText(customerAccountId) });
    return this.#call('POST', path, { signal }, { body, parse: (text) => read(JSON.parse(text)) });
  }

  #list<Options extends PageOptions, Row>(
    path: string,
    options: Options,
    filters: readonly (keyof Options & string)[],
    readRow: replies.Read<Row>,
  ): Promise<Page<Row>> {
    const query = toWire(options, [...filters, ...PAGE_OPTIONS]);
    return this.#get(path, options, query, replies.pageOf(readRow));
  }

  #listEvents<Row>(
    path: string,
    sessionId: string | number,
    options: EventListOptions,
    readRow: replies.Read<Row>,
  ): Promise<Page<Row>> {
    const ofSession = { ...options, sessionId: sessionIdText(sessionId) };
    return this.#list(path, ofSession, ['sessionId', 'order', 'offset', 'start'], readRow);
  }

  async #batch(
    operationId: string,
    items: readonly { eventKey: string }[],
    body: Uint8Array<ArrayBuffer>,
    options: CallOptions,
    maxAttempts?: number,
  ): Promise<EvidenceBatchResult> {
    const keys = items.map((item) => item.eventKey);
    return this.#call('POST', `${operationPath(operationId)}/evidence:batchReport`, options, {
      headers: { 'idempotency-key': await evidenceBatchKey(operationId, keys) },
      body,
      maxAttempts,
      isReport: true,
      parse: (text) => validateEvidenceAck(keys, text),
    });
  }
}
