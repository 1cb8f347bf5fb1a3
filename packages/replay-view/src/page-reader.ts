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

export type PageReader = (options: EventListOptions) => Promise<Page<SessionContent>>;

/** Reads pages of one session's events, with their bodies if the key may read them. */
export function pageReader(
  client: Pick<NexusClient, 'listSessionContents' | 'listSessionEvents'>,
  sessionId: string,
  scope: Pick<EventListOptions, 'customerAccountId' | 'withoutCustomer'>,
): PageReader {
  let mayReadBodies = true;
  return async (options) => {
    const asked = { ...scope, ...options, limit: MAX_CONTENT_PAGE_ROWS };
    try {
      if (mayReadBodies) return await client.listSessionContents(sessionId, asked);
    } catch (error) {
      if (!(error instanceof NexusError) || error.code !== 'PERMISSION_DENIED') throw error;
      mayReadBodies = false;
    }
    const page = await client.listSessionEvents(sessionId, { ...asked, limit: MAX_PAGE_ROWS });
    const data = page.data.map((event) => ({
      ...event,
      contentUnavailable: event.contentCapture === 'DISABLED' ? 'not_captured' : FORBIDDEN,
    }));
    return { ...page, data };
  };
}
