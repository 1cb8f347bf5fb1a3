import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test as base, beforeAll, describe, expect } from 'vitest';
import { PYTHON, run, SDK, SERVER, snapshot } from '../../release/src/repository.js';
import { Consumer, RECORDED } from '../support/consumer.js';
import { expectWorkingCommand, INSTALL_TIMEOUT_MS } from '../support/installed.js';
import { offerPrebuiltSqlite } from '../support/prebuilt-sqlite.js';
import { startServer, type TestServer } from '../support/server.js';

let url: string;
let commit: string;
let server: TestServer;

beforeAll(async () => {
  const repository = mkdtempSync(join(tmpdir(), 'nexus-git-'));
  snapshot(repository);
  url = `git+${pathToFileURL(repository)}`;
  commit = run(repository, 'git', 'rev-parse', 'HEAD');
  server = await startServer();
  return async () => {
    rmSync(repository, { recursive: true });
    await server.stop();
  };
});

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
  async consumer({}, use) {
    const consumer = new Consumer(server);
    await use(consumer);
    consumer.remove();
  },
});

// Each install builds the packages, mostly on one core.
describe.concurrent('from a git URL', { timeout: INSTALL_TIMEOUT_MS }, () => {
  test('npm installs the SDK and the command as one package', async ({ consumer }) => {
    await offerPrebuiltSqlite(consumer);
    const flags = ['--prefer-offline', '--allow-git=root'];
    await consumer.run('npm', 'install', ...flags, `@rainlib/nexus-sdk@${url}`);
    expect(await consumer.roundTrip('npm', process.execPath, 'import.mjs')).toEqual(RECORDED);
    await expectWorkingCommand(consumer);
  });

  test('pnpm installs each from its folder', async ({ consumer }) => {
    await offerPrebuiltSqlite(consumer);
    const specs = [SDK, SERVER].map((folder) => `${url}#path:/${folder}`);
    const allowed = [SDK, SERVER].map(
      (folder) => `@rainlib/${basename(folder)}@${url}#${commit}&path:/${folder}`,
    );
    const settings = { onlyBuiltDependencies: [...allowed, 'better-sqlite3'] };
    consumer.write('pnpm-workspace.yaml', JSON.stringify(settings));
    const driver = process.version.startsWith('v20.') ? 'better-sqlite3@12' : 'better-sqlite3';
    await consumer.run('pnpm', 'add', '--prefer-offline', ...specs, driver);
    expect(await consumer.roundTrip('pnpm', process.execPath, 'import.mjs')).toEqual(RECORDED);
    await expectWorkingCommand(consumer);
  });

  test('pip installs the Python SDK from its folder', async ({ consumer }) => {
    await consumer.run('python3', '-m', 'venv', 'venv');
    await consumer.run('venv/bin/pip', 'install', '--no-compile', `${url}#subdirectory=${PYTHON}`);
    expect(await consumer.roundTrip('pip', 'venv/bin/python', 'round_trip.py')).toEqual(RECORDED);
  });
});
