import { NexusClient } from '@rainlib/nexus-sdk';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { startFaultServer } from '../faults/index.js';
import type { Input } from '../format/kinds.js';
import { mismatch } from '../format/match.js';
import { loadVectors } from '../format/vectors.js';
import { runRetry } from './kinds/retry.js';
import { run } from './run.js';

const vectors = loadVectors();

beforeAll(async () => {
  const server = await startFaultServer();
  vi.stubEnv('NEXUS_FAULT_SERVER', server.url);
  return () => server.close();
});

const SHORT_DEADLINE_MS = 2500;
const retries = vectors.filter(({ kind }) => kind === 'retry');

// The driver uses Node's transport, and every other platform gets this one. Vectors with a short
// deadline run apart, since the others' large bodies can hold the event loop until it has passed.
describe.each([
  ['without', false],
  ['with', true],
])('the retry vectors over fetch, %s a short deadline', (_, isShort) => {
  for (const vector of retries) {
    const input = vector.input as Input<'retry'>;
    const hasShortDeadline = input.total_timeout_ms <= SHORT_DEADLINE_MS;
    if (hasShortDeadline !== isShort) continue;
    test.concurrent(vector.name, async ({ expect }) => {
      const result = await runRetry(input, NexusClient);
      expect(mismatch(vector.expected('typescript'), result)).toBeUndefined();
    });
  }
});

test('an unknown kind fails', async () => {
  await expect(run({ kind: 'sonnet', input: {} })).rejects.toThrow('unknown kind sonnet');
});
