import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { PYTHON, run, SDK, SERVER, snapshot } from '../../../release/src/repository.js';
import { Consumer, RECORDED } from '../../support/consumer.js';
import { expectWorkingCommand, INSTALL_TIMEOUT_MS } from '../../support/installed.js';
import { offerPrebuiltSqlite } from '../../support/prebuilt-sqlite.js';
import { startServer, type TestServer } from '../../support/server.js';

let url: string;
let commit: string;
let server: TestServer;
let consumer: Consumer;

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

beforeEach(() => {
  consumer = new Consumer(server);
  return () => consumer.remove();
});

describe('from a git URL', { timeout: INSTALL_TIMEOUT_MS }, () => {
  test('npm installs the SDK and the command as one package', async () => {
    await offerPrebuiltSqlite(consumer);
    await consumer.run('npm', 'install', '--prefer-offline', `@rainlib/nexus-sdk@${url}`);
    expect(await consumer.roundTrip('npm', process.execPath, 'import.mjs')).toEqual(RECORDED);
    await expectWorkingCommand(consumer);
  });

  test('pnpm installs each from its folder', async () => {
    await offerPrebuiltSqlite(consumer);
    const specs = [SDK, SERVER].map((folder) => `${url}#path:/${folder}`);
    const allowed = [SDK, SERVER].map(
      (folder) => `@rainlib/${basename(folder)}@${url}#${commit}&path:/${folder}`,
    );
    const settings = { onlyBuiltDependencies: [...allowed, 'better-sqlite3'] };
    consumer.write('pnpm-workspace.yaml', JSON.stringify(settings));
    await consumer.run('pnpm', 'add', '--prefer-offline', ...specs, 'better-sqlite3@12');
    expect(await consumer.roundTrip('pnpm', process.execPath, 'import.mjs')).toEqual(RECORDED);
    await expectWorkingCommand(consumer);
  });

  test('pip installs the Python SDK from its folder', async () => {
    await consumer.run('python3', '-m', 'venv', 'venv');
    await consumer.run('venv/bin/pip', 'install', '--no-compile', `${url}#subdirectory=${PYTHON}`);
    expect(await consumer.roundTrip('pip', 'venv/bin/python', 'round_trip.py')).toEqual(RECORDED);
  });
});
