import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { stringifyExactJson } from '@rainlib/nexus-replay-view';
import type { Position } from '../../store/keyset.js';
import { arrivalRows } from '../../store/session-events.js';
import { findSession } from '../../store/sessions.js';
import type { Scope } from '../../store/tables.js';
import { type Caller, can } from '../access/caller.js';
import { withBodies } from '../query/bodies.js';
import type { Service } from '../service.js';
import { envelopeOf, isByAgent } from './envelope.js';

export const MAX_LIMIT = 200;
/** Bounds a request that gives no limit and whose `agent` matches little. */
const MAX_SCANNED_EVENTS = 2000;
/** Leaves a page within the 4 MiB that an SDK reads of a reply. */
const MAX_PAGE_BYTES = 3_145_728;
/** Kept free for the page's own fields. */
const PAGE_FRAME_BYTES = 256;

/** An ordinary page is quicker than this. */
const SLOW_PAGE_MS = 100;
/** Long enough for another caller's request to be answered from start to end. */
const MAX_PAUSE_MS = 200;

interface LogItem {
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
  limit?: number;
  agent?: string;
  /** For the bodies looked at and for the items, each. The first event may pass it. */
  maxBytes?: number;
}

/** A session as Nylorun's clients read it: envelopes, in arrival order. */
export class SessionLog {
  private constructor(
    private readonly service: Service,
    private readonly scope: Scope,
    private readonly session: number,
    private readonly sessionId: string,
  ) {}

  static async open(service: Service, scope: Scope, id: string): Promise<SessionLog | undefined> {
    const session = await findSession(service.store.db, scope, id);
    return session === undefined ? undefined : new SessionLog(service, scope, session, id);
  }

  cursorAt(position: Position): string {
    return this.service.cursors.write(['items', this.scope, this.session], position);
  }

  positionOf(cursor: string): Position {
    return this.service.cursors.read(['items', this.scope, this.session], cursor);
  }

  /** An environment's pages are built one at a time, with a pause for the others after a slow one. */
  read(caller: Caller, query: LogQuery): Promise<LogPage> {
    return this.service.envelopeReads.run(caller.environment, async () => {
      const { active } = performance.eventLoopUtilization();
      const page = await this.#build(caller, query);
      // A megabyte of small values is slow to parse and to write again.
      const busyMs = performance.eventLoopUtilization().active - active;
      if (busyMs > SLOW_PAGE_MS) await sleep(Math.min(busyMs, MAX_PAUSE_MS));
      return page;
    });
  }

  async #build(caller: Caller, query: LogQuery): Promise<LogPage> {
    const { after, limit = MAX_SCANNED_EVENTS, agent, maxBytes = MAX_PAGE_BYTES } = query;
    const page: LogPage = { items: [], position: after, tail: false };
    let sent = PAGE_FRAME_BYTES;
    let read = 0;
    for (let left = limit; left > 0 && read < maxBytes && !page.tail; ) {
      const size = Math.min(left, MAX_LIMIT);
      const { events, tail } = await this.#next(caller, page.position, size, maxBytes - read);
      for (const { row, text } of events) {
        const position = [row.arrival as number];
        const cursor = this.cursorAt(position);
        const envelope = envelopeOf(row, text, {
          tenantId: caller.tenant,
          cursor,
          sessionId: this.sessionId,
        });
        if (agent === undefined || isByAgent(envelope, agent)) {
          const json = stringifyExactJson(envelope);
          sent += Buffer.byteLength(json) + 1;
          if (sent > maxBytes && page.items.length > 0) return page;
          page.items.push({ type: envelope.type, cursor, json });
        }
        read += text?.length ?? 0;
        page.position = position;
      }
      page.tail = tail;
      left -= events.length;
    }
    return page;
  }

  async #next(caller: Caller, after: Position | undefined, size: number, maxBytes: number) {
    const scope = { session: this.session, customer: this.scope.customer };
    // One row more tells whether this is the end.
    const rows = await arrivalRows(this.service.store.db, scope, { after, limit: size + 1 });
    const wanted = rows.slice(0, size);
    const events = can(caller, 'trace.content.view')
      ? await withBodies(this.service, caller, wanted, maxBytes)
      : wanted.map((row) => ({ row, text: undefined }));
    return { events, tail: events.length === rows.length };
  }
}
