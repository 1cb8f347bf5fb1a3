import { NexusError } from '../protocol/errors.js';
import { MAX_TIMER_MS } from './abort.js';
import { DEFAULT_HTTP, type Fetch, type Http, overFetch } from './http.js';

export interface TransportOptions {
  /** One deadline for a call's attempts, its waits and the last byte of its reply. 30,000 unless given. */
  totalTimeoutMs?: number | undefined;
  /** 4 unless given. */
  maxAttempts?: number | undefined;
  /** The first wait between attempts, which then doubles. 200 unless given. */
  retryBaseMs?: number | undefined;
  /** Compresses request bodies. */
  gzip?: boolean | undefined;
  /** Sends the requests, for a proxy or a test. Otherwise: `node:http`, or off Node the global `fetch`. */
  fetch?: Fetch | undefined;
}

export interface Settings {
  /** As configured, without trailing slashes. */
  baseUrl: string;
  apiKey: string;
  headers: Record<string, string>;
  totalTimeoutMs: number;
  maxAttempts: number;
  retryBaseMs: number;
  gzip: boolean;
  http: Http;
}

export const DEFAULT_TIMEOUT_MS = 30_000;
const DEFAULT_ATTEMPTS = 4;
const DEFAULT_RETRY_BASE_MS = 200;
// No credentials, query or fragment: routes are appended to it.
const BASE_URL = /^https?:\/\/[^\s/\\?#@]+(\/[^\s?#]*)?$/i;
const HEADER_VALUE = /^[!-~]([ -~]*[!-~])?$/;

export function invalidConfig(setting: string, rule: string): NexusError {
  return new NexusError('CONFIG_INVALID', `${setting} ${rule}`);
}

/** Checked here because `fetch` would quote a bad value, which may be a key, in its error. */
export function headerValue(setting: string, value: string | undefined): string {
  if (typeof value === 'string' && HEADER_VALUE.test(value)) return value;
  throw invalidConfig(setting, 'must be printable ASCII, with no space or line break around it');
}

export function numberSetting(setting: string, value: number, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw invalidConfig(setting, `must be a number from ${min} to ${max}`);
}

export function resolveSettings(
  baseUrl: string | undefined,
  apiKey: string | undefined,
  options: TransportOptions & { [DEFAULT_HTTP]?: Http },
): Settings {
  if (!baseUrl || !BASE_URL.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw invalidConfig('baseUrl', 'must be an http or https URL with no credentials or query');
  }
  const key = headerValue('apiKey', apiKey);
  const {
    totalTimeoutMs = DEFAULT_TIMEOUT_MS,
    maxAttempts = DEFAULT_ATTEMPTS,
    retryBaseMs = DEFAULT_RETRY_BASE_MS,
  } = options;
  return {
    baseUrl: baseUrl.replace(/\/+$/, ''),
    apiKey: key,
    headers: { accept: 'application/json', authorization: `Bearer ${key}` },
    totalTimeoutMs: numberSetting('totalTimeoutMs', totalTimeoutMs, 1, MAX_TIMER_MS),
    maxAttempts: numberSetting('maxAttempts', maxAttempts, 1, Infinity),
    retryBaseMs: numberSetting('retryBaseMs', retryBaseMs, 0, MAX_TIMER_MS),
    gzip: options.gzip ?? false,
    http: (!options.fetch && options[DEFAULT_HTTP]) || overFetch(options.fetch),
  };
}
