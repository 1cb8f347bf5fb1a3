import { stringifyExactJson } from '@rainlib/nexus-replay-view';
import { findBodies, measureBodies } from '../../store/bodies.js';
import type { Position } from '../../store/keyset.js';
import { findSession } from '../../store/sessions.js';
import { arrivalRows, type StoredSpan } from '../../store/spans.js';
import type { Scope } from '../../store/tables.js';
import { type Caller, can } from '../access/caller.js';
import { contentState } from '../content-state.js';
import type { Service } from '../service.js';
import { envelopeOf, isByAgent } from './envelope.js';

export const MAX_LIMIT = 200;
/** Leaves a page within the 4 MiB that an SDK reads of a reply. */
const MAX_PAGE_BYTES = 3_145_728;
/** Kept free for the page's own fields. */
const PAGE_FRAME_BYTES = 256;

export interface LogItem {
  type: string;
  cursor: string;
  /** The envelope, on one line. */
  json: string;
}

export interface LogPage {
  items: LogItem[];
  /** The last event looked at, shown or not. Undefined at the start of the log. */
  position: Position | undefined;
  /** Whether the page reached the end of the log. */
  tail: boolean;
}

export interface LogQuery {
  after: Position | undefined;
  /** Counts the events looked at, as Nylorun's does. */
  limit?: number | undefined;
  agent?: string | undefined;
}

/** A session's events in the order of their commits, so that a reader misses no late upload. */
export class SessionLog {
  private constructor(
    private readonly service: Service,
    private readonly scope: Scope,
    private readonly session: number,
  ) {}

  static async open(service: Service, scope: Scope, id: string): Promise<SessionLog | undefined> {
    const session = await findSession(service.store.db, scope, id);
    return session === undefined ? undefined : new SessionLog(service, scope, session);
  }

  cursorAt(position: Position): string {
    return this.service.cursors.write(['items', this.scope, this.session], position);
  }

  positionOf(cursor: string): Position {
    return this.service.cursors.read(['items', this.scope, this.session], cursor);
  }

  async read(caller: Caller, { after, limit = Infinity, agent }: LogQuery): Promise<LogPage> {
    const page: LogPage = { items: [], position: after, tail: false };
    let bytes = PAGE_FRAME_BYTES;
    for (let left = limit; left > 0; ) {
      const size = Math.min(left, MAX_LIMIT);
      // One row more tells whether this is the end.
      const window = { after: page.position, limit: size + 1 };
      const rows = await arrivalRows(this.service.store.db, this.session, this.scope, window);
      const events = await this.#withBodies(caller, rows.slice(0, size));
      for (const { row, text } of events) {
        const position = [row.arrival as number];
        const cursor = this.cursorAt(position);
        const envelope = envelopeOf(row, text, { tenantId: caller.tenant, cursor });
        if (agent === undefined || isByAgent(envelope, agent)) {
          const json = stringifyExactJson(envelope);
          bytes += Buffer.byteLength(json) + 1;
          if (bytes > MAX_PAGE_BYTES && page.items.length > 0) return page;
          page.items.push({ type: envelope.type, cursor, json });
        }
        page.position = position;
      }
      if (events.length === rows.length) return { ...page, tail: true };
      left -= events.length;
    }
    return page;
  }

  /** As many of the first rows as have a page's worth of bodies between them. */
  async #withBodies(caller: Caller, rows: StoredSpan[]) {
    const { store, keyring } = this.service;
    const readable = (some: StoredSpan[]) =>
      can(caller, 'trace.content.view')
        ? some.filter((row) => contentState(row, caller.retention_days) === 'stored')
        : [];
    const ids = (some: StoredSpan[]) => readable(some).map((row) => row.id);
    const sizes = await measureBodies(store.db, ids(rows));
    let bytes = 0;
    const taken = rows.filter((row) => {
      bytes += sizes.get(row.id) ?? 0;
      return bytes <= MAX_PAGE_BYTES;
    });
    const bodies = await findBodies(store.db, ids(taken));
    return taken.map((row) => {
      const body = bodies.get(row.id);
      return { row, text: body && keyring.open(row, body) };
    });
  }
}
