import { NexusError } from '../protocol/errors.js';
import { invalidRequest } from '../protocol/identifiers.js';
import { isJsonObject } from '../protocol/json-object.js';
import { MAX_REPLY_BYTES } from '../protocol/limits.js';
import { withQuery } from '../transport/http.js';
import type { Host } from './host.js';
import type { NylorunHistoryOptions, NylorunPage } from './types.js';

/** The largest `limit` that a host takes. */
const MAX_LIMIT = 200;
/** After a page this small, one of twice as many records should still fit the reader. */
const SMALL_PAGE_LENGTH = MAX_REPLY_BYTES / 4;

type SizedPage = NylorunPage & { length: number; limit: number | undefined };

function isTooLarge(error: unknown): boolean {
  return error instanceof NexusError && error.reason === 'too_large';
}

/** The history of one session, a page at a time. */
export class History {
  constructor(
    private readonly host: Host,
    private readonly path: string,
  ) {}

  /** Pages up to the end of the log, whichever kind of cursor it starts from. */
  async *pages(options: NylorunHistoryOptions): AsyncGenerator<SizedPage> {
    const most = options.limit ?? MAX_LIMIT;
    let { cursor } = options;
    let limit = most;
    for (;;) {
      const page = await this.#bounded({ ...options, cursor, limit });
      yield page;
      if (page.tail) return;
      if (!page.cursor || page.cursor === cursor) {
        throw new NexusError('RESPONSE_INVALID', 'the cursor did not advance', { status: 200 });
      }
      cursor = page.cursor;
      limit = Math.min(most, (page.limit ?? limit) * (page.length < SMALL_PAGE_LENGTH ? 2 : 1));
    }
  }

  /** One page, or with no `limit` everything after the cursor. */
  async read(options: NylorunHistoryOptions): Promise<NylorunPage> {
    const { items, cursor, tail } =
      options.limit === undefined ? await this.#rest(options) : await this.#bounded(options);
    return { items, cursor, tail };
  }

  async #bounded(options: NylorunHistoryOptions): Promise<SizedPage> {
    const { cursor, limit = MAX_LIMIT } = options;
    if (!Number.isInteger(limit) || limit < 1 || limit > MAX_LIMIT) {
      throw invalidRequest('limit', `must be a whole number from 1 to ${MAX_LIMIT}`);
    }
    try {
      return await this.#request(options);
    } catch (error) {
      if (isTooLarge(error) && limit > 1) {
        return this.#bounded({ ...options, limit: Math.floor(limit / 2) });
      }
      // A host takes an event's own cursor only without `limit`.
      if (!cursor || !(error instanceof NexusError) || error.code !== 'cursor_invalid') throw error;
      return this.#request({ ...options, limit: undefined }).catch((next: unknown) =>
        isTooLarge(next) ? this.#seek(options, next) : Promise.reject(next),
      );
    }
  }

  /** One reply should hold it all, but a host may cut that short, or make it too large to read. */
  async #rest(options: NylorunHistoryOptions): Promise<NylorunPage> {
    const first = await this.#request(options).catch((error: unknown) =>
      isTooLarge(error) ? undefined : Promise.reject(error),
    );
    if (first?.tail) return first;
    const pages: NylorunPage[] = first ? [first] : [];
    const cursor = first?.cursor ?? options.cursor;
    for await (const page of this.pages({ ...options, cursor })) pages.push(page);
    return { ...(pages.at(-1) as NylorunPage), items: pages.flatMap((page) => page.items) };
  }

  /** Finds an event by paging from the start, the only way to a page cursor near it. */
  async #seek(options: NylorunHistoryOptions, otherwise: unknown): Promise<SizedPage> {
    for await (const page of this.pages({ ...options, cursor: undefined })) {
      const at = page.items.findIndex((event) => event.cursor === options.cursor);
      if (at !== -1) return { ...page, items: page.items.slice(at + 1) };
    }
    throw otherwise;
  }

  #request({ cursor, limit, agent, signal }: NylorunHistoryOptions): Promise<SizedPage> {
    const target = withQuery(`${this.path}/items`, { cursor: cursor ?? undefined, limit, agent });
    return this.host.get(target, signal, (text) => {
      const page = this.host.parseJson(text) as Partial<NylorunPage>;
      if (!Array.isArray(page.items) || !page.items.every(isJsonObject)) throw new TypeError();
      return {
        items: page.items,
        cursor: typeof page.cursor === 'string' ? page.cursor : null,
        // A host that does not page leaves `tail` out, and has sent everything.
        tail: page.tail !== false,
        length: text.length,
        limit,
      };
    });
  }
}
