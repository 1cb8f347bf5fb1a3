import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  API_LISTS,
  listReleases,
  ROOT,
  releaseSources,
} from '../../../../conformance/releases/releases.js';
import { runProgram, sdkProgram } from '../../../../conformance/releases/sdk-program.js';
import { startServer, type TestServer } from '../../support/server.js';

const EXAMPLES = {
  'typescript/record-session.ts': '4 message.completed {"role":"assistant","content":"Yes.',
  'typescript/serverless-handler.ts': '{ accepted: 0, duplicate: 1, rejected: 0, pending: 0',
  'python/record_session.py': 'tool.completed {"call_id":"c1","result":{"at":"OSL"}}',
  'python/asyncio_agent.py': 'accepted=20, duplicate=0, rejected=0, pending=0, dropped=0)\n10 sessions',
  'python/forking_worker.py': '0 pending',
  'python/serverless_handler.py': 'accepted=1, duplicate=1, rejected=0, pending=0',
  'go/record/main.go': '3 accepted, 0 pending',
  'go/report/main.go': 'duplicate: false\nrefund.issued {"amount": 42.10}',
  'go/stream/main.go': '3 accepted, 0 pending',
};

/** A TypeScript list indents each name under its entry point. */
function entries(path) {
  let heading = '';
  return readFileSync(path, 'utf8')
    .split('\n')
    .map((line) => {
      if (line.startsWith(' ')) return heading + line;
      heading = line;
      return line;
    });
}

describe.each(listReleases())('what was written against $version', (release) => {
  let server: TestServer;
  let scratch: string;
  beforeAll(async () => {
    scratch = mkdtempSync(join(tmpdir(), 'nexus-examples-'));
    server = await startServer({ args: ['--grpc-port', '0'] });
    return () => server.stop().then(() => rmSync(scratch, { recursive: true }));
  });

  // Python's own tests compare its list, since a signature there can grow.
  test.each(Object.entries(API_LISTS).filter(([name]) => name !== 'python.txt'))(
    'every entry of %s still exists',
    (name, current) => {
      const today = new Set(entries(join(ROOT, current)));
      const released = entries(join(release.folder, 'api', name));
      expect(released.filter((entry) => !today.has(entry))).toEqual([]);
    },
  );

  test.each(Object.entries(EXAMPLES))(
    'the example %s runs unchanged',
    async (name, output) => {
      const file = join(releaseSources(release), 'examples', name);
      const program = await sdkProgram(ROOT, file, scratch);
      const cwd = mkdtempSync(join(scratch, 'run-'));
      expect(await runProgram(program, { ...server, cwd })).toContain(output);
    },
    400_000,
  );
});
