import { mkdtempSync, rmSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setupServer } from 'msw/node';
import { afterAll, afterEach, beforeAll, onTestFinished, vi } from 'vitest';
import {
  memorySpool,
  NexusClient,
  type NexusClientOptions,
  type NexusError,
  Recorder,
  type RecorderOptions,
  type ReplayEvent,
  replayEventSpan,
} from '../src/index.js';
import { createNexusMock } from '../src/testing/index.js';

export const API_KEY = 'nx_test_secret';
export const SEED = { seed: 20_260_913 };

export function event(n = 1, overrides: Partial<ReplayEvent> = {}): ReplayEvent {
  return {
    sessionId: 's',
    eventId: `e${n}`,
    spanId: n.toString(16).padStart(16, '0'),
    traceId: 'b'.repeat(32),
    sequence: n,
    occurredAt: '2026-01-31T09:30:00Z',
    type: 'note',
    schema: 'note.v1',
    contentCapture: 'FULL',
    payload: { n },
    ...overrides,
  };
}

export function item(n = 1, overrides: Partial<ReplayEvent> = {}) {
  return { eventKey: `k${n}`, span: replayEventSpan(event(n, overrides)) };
}

export function thrown(work: () => unknown): NexusError {
  try {
    work();
  } catch (error) {
    return error as NexusError;
  }
  throw new Error('nothing was thrown');
}

export function tempPath(name = 'spool.db') {
  const dir = mkdtempSync(join(tmpdir(), 'nexus-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return join(dir, name);
}

/** Replaces a function of one of Node's modules for one test, also where it is imported by name. */
export function replaceBuiltIn(module, name: string, replacement) {
  const spy = vi.spyOn(module, name).mockImplementation(replacement);
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}

/** Serves the mock for the calling file, and makes clients and recorders that talk to it. */
export function serveMock(baseUrl?: string) {
  const mock = createNexusMock(baseUrl ? { baseUrl } : {});
  const server = setupServer(...mock.handlers);
  beforeAll(() => server.listen({ onUnhandledRequest: 'error' }));
  afterEach(() => {
    mock.reset();
    server.resetHandlers();
  });
  afterAll(() => server.close());

  const client = (options: NexusClientOptions = {}) =>
    new NexusClient({ baseUrl: mock.baseUrl, apiKey: API_KEY, retryBaseMs: 1, ...options });

  const record = (options: Partial<RecorderOptions> = {}) => {
    const errors: NexusError[] = [];
    const recorder = new Recorder({
      client: client(),
      spool: memorySpool(),
      contentCapture: 'FULL',
      onError: (error) => errors.push(error),
      ...options,
    });
    onTestFinished(async () => void (await recorder.close({ timeoutMs: 0 })));
    return { recorder, session: recorder.session('s'), errors };
  };
  return { mock, server, client, record };
}
