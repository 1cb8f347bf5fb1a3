import { invalidRequest } from '../protocol/identifiers.js';
import { isJsonObject } from '../protocol/json-object.js';
import { escapeComponent } from '../transport/http.js';
import { follow } from './follow.js';
import { Host } from './host.js';
import { History } from './pages.js';
import type {
  NylorunClientOptions,
  NylorunEvent,
  NylorunFollowOptions,
  NylorunHistoryOptions,
  NylorunManifest,
  NylorunPage,
} from './types.js';

export interface NylorunSession {
  /** One page, or with no `limit` everything after the cursor. */
  history(options?: NylorunHistoryOptions): Promise<NylorunPage>;
  /** Every event up to now, fetching pages as they are needed. */
  items(options?: NylorunHistoryOptions): AsyncGenerator<NylorunEvent, void, undefined>;
  /** Every event after the cursor, then each new one, until `signal` aborts or the loop is left. */
  follow(options?: NylorunFollowOptions): AsyncGenerator<NylorunEvent, void, undefined>;
  /** The agent's manifest, as it was pinned for this session. */
  manifest(options?: { signal?: AbortSignal | undefined }): Promise<NylorunManifest>;
}

/** Reads sessions from a Nylorun runtime. Failures are `NexusError`s with the host's own codes. */
export class NylorunClient {
  readonly #host: Host;

  constructor(options: NylorunClientOptions) {
    this.#host = new Host(options);
  }

  session(sessionId: string): NylorunSession {
    // URL parsers resolve dots away, even escaped ones.
    if (typeof sessionId !== 'string' || /^\.{0,2}$/.test(sessionId)) {
      throw invalidRequest('sessionId', 'must be a string other than "", "." and ".."');
    }
    const host = this.#host;
    const path = `/v1/sessions/${escapeComponent('sessionId', sessionId)}`;
    const history = new History(host, path);
    return {
      history: (options = {}) => history.read(options),
      async *items(options = {}) {
        for await (const page of history.pages(options)) yield* page.items;
      },
      follow: (options = {}) => follow(host, path, options),
      manifest: ({ signal } = {}) =>
        host.get(`${path}/manifest`, signal, (text) => {
          const manifest = host.parseJson(text);
          if (!isJsonObject(manifest)) throw new TypeError();
          return manifest as NylorunManifest;
        }),
    };
  }
}
