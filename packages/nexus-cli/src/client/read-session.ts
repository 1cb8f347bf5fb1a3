import { setImmediate } from 'node:timers/promises';
import { type PageReader, pageReader } from '@rainlib/nexus-replay-view';
import {
  type EventListOptions,
  type NexusClient,
  NexusError,
  type SessionContent,
} from '@rainlib/nexus-sdk';

/** Reads one session's events, with their bodies if the key may read them. */
export class SessionReader {
  readonly page: PageReader;

  constructor(
    client: NexusClient,
    private readonly sessionId: string,
    scope: Pick<EventListOptions, 'customerAccountId' | 'withoutCustomer'>,
  ) {
    this.page = pageReader(client, sessionId, scope);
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
