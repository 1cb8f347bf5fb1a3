import { beforeAll, describe, expect, test, vi } from 'vitest';
import { startFaultServer } from '../faults/index.js';
import { mismatch } from '../format/match.js';
import { indexedFiles, loadVectors } from '../format/vectors.js';
import { run } from './run.js';

const vectors = loadVectors();

beforeAll(async () => {
  const server = await startFaultServer();
  vi.stubEnv('NEXUS_FAULT_SERVER', server.url);
  return () => server.close();
});

describe.each(indexedFiles())('%s', (path) => {
  for (const vector of vectors.filter(({ file }) => file === path)) {
    test(vector.name, async ({ skip }) => {
      if (vector.skip.typescript) skip(vector.skip.typescript);
      expect(mismatch(vector.expected('typescript'), await run(vector))).toBeUndefined();
    });
  }
});

test('an unknown kind fails', async () => {
  await expect(run({ kind: 'sonnet', input: {} })).rejects.toThrow('unknown kind sonnet');
});
