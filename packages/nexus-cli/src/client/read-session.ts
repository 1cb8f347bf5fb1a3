import { setImmediate } from 'node:timers/promises';
import {
  type EventListOptions,
  type NexusClient,
  NexusError,
  type Page,
  type SessionContent,
} from '@rainlib/nexus-sdk';
import { MAX_CONTENT_PAGE_ROWS, MAX_PAGE_ROWS } from '@rainlib/nexus-sdk/internal';

/** Stands in `contentUnavailable` when it is the key that may not read the body. */
export const FORBIDDEN = 'forbidden';

/** Reads one session's events, with their bodies if the key may read them. */
export class SessionReader {
  #mayReadBodies = true;

  constructor(
    private readonly client: NexusClient,
    private readonly sessionId: string,
    private readonly scope: Pick<EventListOptions, 'customerAccountId' | 'withoutCustomer'> = {},
  ) {}

  async page(options: EventListOptions): Promise<Page<SessionContent>> {
    const { client, sessionId } = this;
    const asked = { ...this.scope, ...options };
    if (this.#mayReadBodies) {
      try {
        return await client.listSessionContents(sessionId, {
          limit: MAX_CONTENT_PAGE_ROWS,
          ...asked,
        });
      } catch (error) {
        if (!(error instanceof NexusError) || error.code !== 'PERMISSION_DENIED') throw error;
        this.#mayReadBodies = false;
      }
    }
    const page = await client.listSessionEvents(sessionId, { limit: MAX_PAGE_ROWS, ...asked });
    const data = page.data.map((event) => ({
      ...event,
      contentUnavailable: event.contentCapture === 'DISABLED' ? 'not_captured' : FORBIDDEN,
    }));
    return { ...page, data };
  }

  /** The session in replay order, a page at a time. Throws if it has no events. */
  async *pages(): AsyncGenerator<SessionContent[]> {
    let page = await this.page({});
    if (page.data.length === 0) {
      throw new NexusError(
        'NOT_FOUND',
        `this key sees no session ${JSON.stringify(this.sessionId)}`,
      );
    }
    const left = new AbortController();
    try {
      while (page.nextCursor) {
        const next = this.page({ cursor: page.nextCursor, signal: left.signal });
        // Its failure is thrown below, unless the caller leaves first.
        next.catch(() => {});
        // Lets the request go out, so that the server works while the caller does.
        await setImmediate();
        yield page.data;
        page = await next;
      }
      yield page.data;
    } finally {
      left.abort();
    }
  }
}
