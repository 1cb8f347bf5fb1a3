// Releases read some files differently, and the server knows an event only by its IDs. So before a
// trace is sent, the server is asked what an earlier release made of it.

import { hash } from 'node:crypto';
import {
  type AiMetadata,
  type MeteringSpanReply,
  type NexusClient,
  NexusError,
} from '@rainlib/nexus-sdk';
import { fieldsIn, readReplayMetadata } from '@rainlib/nexus-sdk/internal';
import { count } from '../client/progress.js';
import { SessionReader } from '../client/read-session.js';
import type { EventSink, UploadEvent } from '../client/upload.js';
import { jsonIn } from './values.js';

/** Ends the attributes of each event. Raise the number when some file's events change. */
const READING = ',"nexus.import":{"reading":2}}';
const OPERATION_PREFIX = 'import-';
const MAX_NAMED_SESSIONS = 3;

/** Where an earlier release would have put a trace. Without an operation, it may be in any import. */
export interface FormerPlace {
  traceId: string;
  operationId?: string | undefined;
  customerAccountId?: string | undefined;
}

/** Digests of an event. One that is stored without a readable body has only `place` and `attributes`. */
interface Fingerprint {
  place: string;
  attributes: string;
  body?: string;
  words?: string;
}

/** What the server holds of one trace. */
export interface StoredTrace {
  /** The events that an earlier release stored, by operation and sequence. */
  earlier: Map<string, Fingerprint>;
  /** The `nexus.ai` of its first event, if it has one, from whichever release. */
  first?: AiMetadata;
  /** The two readings have parted, so nothing tells which of the later events are new. */
  hasParted?: boolean;
  /** The key may not look, so the server's answer to the first event has to tell. */
  isUnseen?: boolean;
}

function digest(...values: unknown[]): string {
  return hash('sha256', JSON.stringify(values), 'base64').slice(0, 16);
}

function fingerprint(
  place: [operationId: string, spanId: string, time: string],
  attributes: string,
  body: string | undefined,
): Fingerprint {
  const metadata = { place: digest(place), attributes: digest(attributes) };
  if (body === undefined) return metadata;
  const { content, arguments: args, result, error } = fieldsIn(jsonIn(body));
  return { ...metadata, body: digest(body), words: digest(content ?? args ?? result ?? error) };
}

function fingerprintOf({ operationId, span }: UploadEvent): Fingerprint {
  const { span_id, started_at, attributes_json, output_preview } = span;
  return fingerprint([operationId, span_id, started_at], attributes_json, output_preview);
}

function slotOf({ operationId, span }: UploadEvent): string {
  return `${operationId} ${readReplayMetadata(JSON.parse(span.attributes_json))?.sequence}`;
}

/** Passes events on to a sink, but for those that an earlier release has stored. */
export class EarlierImports {
  /** The sessions whose stored events differ from today's reading. */
  readonly #differing = new Set<string>();
  #someCannotGrow = false;
  #imports: Awaited<ReturnType<typeof lookForImports>> | undefined;
  /** The last session that was read. Its sub-agents and other traces tend to follow. */
  #session: { key: string; traces: Map<string, StoredTrace['earlier']> } | undefined;

  /** A dry run has no client. */
  constructor(
    private readonly sink: EventSink,
    private readonly client?: NexusClient,
  ) {}

  /** For the place that the trace goes to now, where a key that may only write can tell too. */
  async findOwn(place: FormerPlace): Promise<StoredTrace> {
    this.#imports ??= await lookForImports(this.client);
    return this.#imports === 'hidden' ? { earlier: new Map(), isUnseen: true } : this.find(place);
  }

  async find({ traceId, ...scope }: FormerPlace): Promise<StoredTrace> {
    const { client } = this;
    const stored: StoredTrace = { earlier: new Map() };
    this.#imports ??= await lookForImports(client);
    if (this.#imports === 'hidden') {
      throw new Error(
        'the key needs metering.view, to look for an earlier import in other sessions',
      );
    }
    if (!client || this.#imports === 'none') return stored;
    // In one operation, an earlier release's events come first.
    const rows = scope.operationId
      ? (await client.listTraceSpans(traceId, { ...scope, limit: 1 })).data
      : client.iterateTraceSpans(traceId, scope);
    const operations = new Set<string>();
    for await (const row of rows) {
      stored.first ??= row.ai ?? {};
      if (!row.replay || !isOfEarlierRelease(row) || operations.has(row.operationId)) continue;
      operations.add(row.operationId);
      const traces = await this.#read(client, row.replay.sessionId, row.customerAccountId);
      for (const [slot, event] of traces.get(traceId) ?? []) stored.earlier.set(slot, event);
    }
    return stored;
  }

  /** Takes a whole trace whose spans may have changed sessions. It is added to only if all fits. */
  async addTrace(place: FormerPlace, events: UploadEvent[]): Promise<void> {
    const stored = await (place.operationId ? this.findOwn(place) : this.find(place));
    if (stored.earlier.size > 0) {
      const now = new Map(events.map((event) => [slotOf(event), fingerprintOf(event).place]));
      stored.hasParted = [...stored.earlier].some(([slot, twin]) => now.get(slot) !== twin.place);
    }
    for (const event of events) await this.add(stored, event);
  }

  /** Takes a trace's events in order. Those past the earlier import's end are sent, if it fits. */
  async add(stored: StoredTrace, event: UploadEvent): Promise<void> {
    const { span, sessionId } = event;
    const { earlier } = stored;
    const twin = earlier.size > 0 ? earlier.get(slotOf(event)) : undefined;
    if (!twin && !stored.hasParted) {
      const attributes = span.attributes_json.slice(0, -1) + READING;
      const marked = { ...event, span: { ...span, attributes_json: attributes } };
      return stored.isUnseen ? this.#probe(stored, marked) : this.sink.add(marked);
    }
    const own = fingerprintOf(event);
    const keeps = (part: keyof Fingerprint) => twin && (twin[part] ?? own[part]) === own[part];
    stored.hasParted ||= !keeps('place') || !keeps('words');
    this.#someCannotGrow ||= stored.hasParted;
    if (stored.hasParted || !keeps('attributes') || !keeps('body')) this.#differing.add(sessionId);
    if (!stored.hasParted) this.sink.addStored(event);
  }

  /** Says once what was found, and gives the sessions that it is about. */
  sumUp(): string[] {
    const sessions = [...this.#differing];
    if (sessions.length === 0) return sessions;
    const more = sessions.length > MAX_NAMED_SESSIONS ? ' and others' : '';
    const names = `${sessions.slice(0, MAX_NAMED_SESSIONS).join(', ')}${more}`;
    const growth = this.#someCannotGrow ? ' Where they do not line up, nothing was added.' : '';
    this.sink.note(
      `An earlier import is there for ${count(sessions.length, 'session')} (${names}), and this release reads the input differently. The stored events stay.${growth} --session stores the new reading beside them.`,
    );
    return sessions;
  }

  /** An earlier release's first event lacks the mark of this reading, so it is a conflict. */
  async #probe(stored: StoredTrace, event: UploadEvent): Promise<void> {
    const onConflict = (): void => {
      stored.hasParted = true;
      this.#someCannotGrow = true;
      this.#differing.add(event.sessionId);
    };
    stored.isUnseen = false;
    await this.sink.add({ ...event, onConflict });
    await this.sink.settle();
  }

  async #read(
    client: NexusClient,
    sessionId: string,
    customerAccountId: string,
  ): Promise<Map<string, StoredTrace['earlier']>> {
    const key = JSON.stringify([sessionId, customerAccountId]);
    if (this.#session?.key === key) return this.#session.traces;
    const traces = new Map<string, StoredTrace['earlier']>();
    const scope = customerAccountId ? { customerAccountId } : { withoutCustomer: true };
    for await (const page of new SessionReader(client, sessionId, scope).pages()) {
      for (const row of page.filter(isOfEarlierRelease)) {
        const { operationId, traceId, spanId, startedAt, attributesJson, replay, text } = row;
        const event = fingerprint([operationId, spanId, startedAt], attributesJson, text);
        const events = traces.get(traceId) ?? new Map();
        traces.set(traceId, events.set(`${operationId} ${replay.sequence}`, event));
      }
    }
    this.#session = { key, traces };
    return traces;
  }
}

function isOfEarlierRelease({ operationId, attributesJson }: MeteringSpanReply): boolean {
  return operationId.startsWith(OPERATION_PREFIX) && !attributesJson.endsWith(READING);
}

/** Where there are none, an import needs no request for each of its conversations. */
async function lookForImports(
  client: NexusClient | undefined,
): Promise<'some' | 'none' | 'hidden'> {
  try {
    const page = await client?.listTraces({ q: OPERATION_PREFIX, limit: 1 });
    return page?.data.length ? 'some' : 'none';
  } catch (error) {
    if (error instanceof NexusError && error.code === 'PERMISSION_DENIED') return 'hidden';
    throw error;
  }
}
