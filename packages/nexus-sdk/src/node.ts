// The main entry as Node sees it: the same names and types, over a faster transport.

import { NexusClient as PortableClient } from './client/client.js';
import type { NexusClientOptions } from './client/types.js';
import { DEFAULT_HTTP } from './transport/http.js';
import { overNodeHttp } from './transport/node-http.js';

export * from './index.js';

export class NexusClient extends PortableClient {
  constructor(options: NexusClientOptions = {}) {
    super({ ...options, [DEFAULT_HTTP]: overNodeHttp } as NexusClientOptions);
  }
}
