import { NexusError } from '../protocol/errors.js';
import { isJsonObject } from '../protocol/json-object.js';
import { exchange } from '../transport/exchange.js';
import type { ErrorFields } from '../transport/reply-body.js';
import {
  headerValue,
  invalidConfig,
  resolveSettings,
  type Settings,
} from '../transport/settings.js';
import type { NylorunClientOptions } from './types.js';

/** The version that Nylorun's API reference names. */
const FIRST_PROTOCOL = 8;
/** The newest version known to keep the routes and the envelope that this reader uses. */
const NEWEST_PROTOCOL = 18;

function subjectHeaders({ subject, scopes }: NylorunClientOptions): Record<string, string> {
  if (subject === undefined && scopes === undefined) return {};
  if (!subject || !scopes?.length)
    throw invalidConfig('subject', 'and scopes must be given together');
  return {
    'nylorun-subject': headerValue('subject', subject),
    'nylorun-scopes': headerValue('scopes', [scopes].flat().join(' ')),
  };
}

/** One Nylorun runtime: its credential, and the protocol version agreed with it. */
export class Host {
  readonly parseJson: (text: string) => unknown;

  readonly retryBaseMs: number;
  readonly #options: NylorunClientOptions;
  readonly #headers: Record<string, string>;
  #protocol = FIRST_PROTOCOL;
  #key: string | undefined;

  constructor(options: NylorunClientOptions) {
    const { baseUrl, apiKey, parseJson = JSON.parse } = options;
    const key = typeof apiKey === 'function' ? 'checked when it is given' : apiKey;
    this.retryBaseMs = resolveSettings(baseUrl, key, options).retryBaseMs;
    this.parseJson = parseJson;
    this.#options = { ...options };
    this.#headers = subjectHeaders(options);
  }

  forgetToken(): void {
    this.#key = undefined;
  }

  /** Reads a host's refusal, and learns from a 426 which versions it speaks. */
  readonly errorFields: ErrorFields = (body, { status }) => {
    const { code, message = code, requestId, protocol } = body;
    const { min, max } = isJsonObject(protocol) ? protocol : ({} as Record<string, unknown>);
    if (status === 426 && Number.isSafeInteger(min) && Number.isSafeInteger(max)) {
      this.#protocol = Math.max(Number(min), Math.min(Number(max), NEWEST_PROTOCOL));
      return { code, message: `the host speaks protocols ${min} to ${max}` };
    }
    const hint = code === 'not_found' ? ' (a host also answers this to a wrong key)' : '';
    return { code, message: message && `${message}${hint}`, request_id: requestId };
  };

  /** Runs a request, and once more for each of a refused version and an expired token. */
  async send<T>(request: (settings: Settings) => Promise<T>): Promise<T> {
    const { baseUrl, apiKey } = this.#options;
    const mended = new Set<number>();
    for (;;) {
      this.#key ??= typeof apiKey === 'function' ? await apiKey() : apiKey;
      const settings = resolveSettings(baseUrl, this.#key, this.#options);
      const protocol = this.#protocol;
      Object.assign(settings.headers, this.#headers, { 'nylorun-protocol': String(protocol) });
      try {
        return await request(settings);
      } catch (error) {
        const status = error instanceof NexusError ? error.status : 0;
        const isStaleToken = status === 401 && typeof apiKey === 'function';
        const isStaleVersion = status === 426 && protocol !== this.#protocol;
        if (isStaleToken) this.forgetToken();
        if (!(isStaleToken || isStaleVersion) || mended.has(status)) throw error;
        mended.add(status);
      }
    }
  }

  get<T>(target: string, signal: AbortSignal | undefined, parse: (text: string) => T): Promise<T> {
    const { errorFields } = this;
    return this.send((settings) =>
      exchange(settings, { method: 'GET', target, signal, parse, errorFields }),
    );
  }
}
