import { expect } from 'vitest';
import { requests, transcript } from '../../../otlp/test/telemetry.js';
import { loadKeyring } from '../../src/core/encryption/load-keyring.js';
import { MAX_WAIT_MS } from '../../src/core/otlp/limits.js';
import { settleDue } from '../../src/core/otlp/settle.js';
import { createService } from '../../src/core/service.js';
import { environmentsDue } from '../../src/store/otlp/waiting-traces.js';
import type { Api, Json } from './api.js';
import type { Harness } from './harness.js';

/** So long that the server stores nothing by itself, and `settle` decides when time has passed. */
export const SLOW_CLOCK = { otlpWaitMs: MAX_WAIT_MS };

export function post(api: Api, path: string, body: unknown, headers: Record<string, string> = {}) {
  const raw = typeof body === 'string' || body instanceof Uint8Array;
  const sent = raw ? (body as BodyInit) : JSON.stringify(body);
  return api.fetch(path, {
    method: 'POST',
    body: sent,
    headers: { 'content-type': 'application/json', ...headers },
  });
}

/** Exports spans and log records, which must be taken without a remark. */
export async function send(api: Api, records: Json[], resource?: Json): Promise<void> {
  for (const { path, body } of requests(records, resource)) {
    const response = await post(api, path, body);
    expect([response.status, await response.text()]).toEqual([200, '{}']);
  }
}

/** What another server on the store would work with. It has nothing of this one's in memory. */
export async function anotherService(nexus: Harness, options = nexus.options) {
  const { store } = nexus;
  const keyring = await loadKeyring(store, options);
  return createService(store, keyring, new AbortController().signal, options);
}

/** Does what another server on the store would do once this many waiting times had passed. */
export async function settle(nexus: Harness, waits = 1, options = nexus.options): Promise<void> {
  const { store } = nexus;
  const service = await anotherService(nexus, options);
  const clock = { now: Date.now() + waits * MAX_WAIT_MS, waitMs: MAX_WAIT_MS, since: 0 };
  const tick = () => ({ ...clock, now: clock.now++ });
  for (const environment of await environmentsDue(store.db, clock.now)) {
    await settleDue(service, environment, tick);
  }
}

export function contents(api: Api, session: string): Promise<Json[]> {
  return api.all(`/session-contents?session_id=${session}`);
}

export async function lines(api: Api, session: string): Promise<string[]> {
  return transcript(await contents(api, session));
}

/** What became of the bodies of a session's messages: `stored`, or why they are unavailable. */
export async function bodyStates(api: Api, session: string): Promise<string[]> {
  const messages = (await contents(api, session)).filter(({ name }) => name !== 'telemetry.gap');
  return [...new Set(messages.map((row) => row.content_unavailable ?? 'stored'))];
}
