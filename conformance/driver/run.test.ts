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

// The driver uses Node's transport, and every other platform gets this one.
describe.concurrent('the retry vectors over fetch', () => {
  for (const vector of vectors.filter(({ kind }) => kind === 'retry')) {
    test(vector.name, async ({ expect }) => {
      const result = await runRetry(vector.input as Input<'retry'>, NexusClient);
      expect(mismatch(vector.expected('typescript'), result)).toBeUndefined();
    });
  }
});

test('an unknown kind fails', async () => {
  await expect(run({ kind: 'sonnet', input: {} })).rejects.toThrow('unknown kind sonnet');
});
