import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Recorder } from '@rainlib/nexus-sdk';
import { openSpool, spoolStatus } from '@rainlib/nexus-sdk/spool';
import { InMemorySender } from '@rainlib/nexus-sdk/testing/memory';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../../release/src/repository.js';

const EVENTS = 2000;
const PAGE_BYTES = 4096;
const contentOf = (n) => `${n} ${'x'.repeat(n % 7 ? 500 : 9000)}`;
const page = readFileSync(join(ROOT, 'docs/delivery.md'), 'utf8');
const [, recipe] = /```sh\n(umask.*?)```/s.exec(page);

test.for([
  ['its last page is cut off', (bytes) => bytes.subarray(0, -PAGE_BYTES), 1990],
  // Some releases of sqlite3 stop at the damage, and others go round it.
  [
    'pages in its middle are wiped',
    (bytes) => bytes.fill(0, 600 * PAGE_BYTES, 605 * PAGE_BYTES),
    900,
  ],
])(
  'the recipe in the docs saves the rest of a spool when %s',
  async ([, spoil, least], { skip }) => {
    skip(!process.env.CI && spawnSync('sqlite3', ['-version']).status !== 0, 'needs sqlite3');
    const cwd = mkdtempSync(join(tmpdir(), 'nexus-recovery-'));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const [path, saved] = [join(cwd, 'spool.db'), join(cwd, 'saved.db')];
    const offline = { destination: () => 'memory', sendBatch: () => new Promise(() => {}) };
    const filler = new Recorder({
      client: offline,
      spool: openSpool(path),
      contentCapture: 'FULL',
    });
    const session = filler.session('s');
    for (let n = 1; n <= EVENTS; n++) session.message({ role: 'user', content: contentOf(n) });
    await filler.close({ timeoutMs: 0 });
    writeFileSync(path, spoil(readFileSync(path)));
    expect(() => openSpool(path)).toThrow('SPOOL_DAMAGED');

    expect(spawnSync('sh', ['-ec', recipe], { cwd }).status).toBe(0);
    expect(statSync(saved).mode & 0o777).toBe(0o600);
    const client = new InMemorySender();
    const { accepted, rejected } = await new Recorder({ client, spool: openSpool(saved) }).close();
    expect(accepted).toBeGreaterThan(least);
    for (const { sequence, payload } of client.events()) {
      expect(payload.content).toBe(contentOf(sequence));
    }
    expect(spoolStatus(saved)).toMatchObject({ pending: 0, rejected });
  },
);
