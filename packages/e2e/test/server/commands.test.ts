import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memorySpool, NexusClient, Recorder } from '@rainlib/nexus-sdk';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { command, runCommand, spawnNexus } from '../../support/nexus-process.js';
import { runNexus, startServer, type TestServer } from '../../support/server.js';

const DEFAULT = ['--tenant', 'default', '--environment', 'default'];
let server: TestServer;

beforeAll(async () => {
  server = await startServer({ args: ['--log-level', 'debug'] });
});
afterAll(() => server.stop());

async function json(...args: string[]) {
  const { stdout, stderr, status } = await server.run([...args, '--json']);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const clientOf = ({ url }: TestServer, apiKey = server.key) =>
  new NexusClient({ baseUrl: url, apiKey });

async function record(sessionId: string, payload: string) {
  const spanId = '1'.repeat(16);
  await clientOf(server).reportReplayEvent(sessionId, {
    ...{ sessionId, spanId, eventId: 'e', traceId: 'a'.repeat(32), sequence: 1 },
    ...{
      occurredAt: '2026-03-01T10:00:00Z',
      type: 't',
      schema: 's',
      contentCapture: 'FULL',
      payload,
    },
  });
  return (from = server) => clientOf(from).getSpanContent(sessionId, spanId);
}

function temporaryDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), 'nexus-commands-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

function storedBytes(): Buffer {
  const paths = readdirSync(server.database).map((name) => join(server.database, name));
  return Buffer.concat(
    paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path)),
  );
}

it('creates, lists and revokes a key beside a running server', async () => {
  const flags = ['--tenant', 'acme', '--environment', 'live', '--permissions', 'metering.view'];
  const issued = await json('keys', 'create', ...flags, '--customer', 'c1');
  expect(Object.keys(issued)).toEqual(['id', 'key']);
  const list = () => clientOf(server, issued.key).listSessions();
  expect((await list()).data).toEqual([]);
  await json('keys', 'revoke', issued.id);
  await expect(list()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  expect(await json('keys', 'list')).toMatchObject([
    { tenant: 'default', revoked_at: null },
    { id: issued.id, permissions: ['metering.view'], customer_account_id: 'c1' },
  ]);
  expect(storedBytes().includes(issued.key)).toBe(false);
});

it('changes one part of a policy and keeps the other', async () => {
  await json('policy', 'set', ...DEFAULT, '--retention-days', '30');
  const policy = await json('policy', 'set', ...DEFAULT, '--capture', 'FULL_CONTENT');
  expect(policy).toMatchObject({ capture: 'FULL_CONTENT', retention_days: 30 });
});

it('keeps no body text on disk, and after an erasure not its ciphertext either', async () => {
  const read = await record('erased', 'a very private remark '.repeat(500));
  expect(storedBytes().includes('very private')).toBe(false);
  const database = new Database(join(server.database, 'nexus.db'), { readonly: true });
  const sealed = database.prepare('select sealed from bodies order by span desc').pluck().get();
  database.close();
  const pieces = [0, 5000, 10_000].map((at) => sealed.subarray(at, at + 16));
  const onDisk = () => pieces.some((piece) => storedBytes().includes(piece));

  const session = [...DEFAULT, '--session', 'erased'];
  await json('hold', 'add', ...session);
  expect(await json('hold', 'list')).toMatchObject([{ session_id: 'erased' }]);
  const refused = await server.run(['erase', ...session]);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('legal hold') });
  await json('hold', 'release', ...session);
  expect(onDisk()).toBe(true);
  expect(await json('erase', ...session)).toEqual({ events: 1, bodies: 1 });
  expect(onDisk()).toBe(false);
  await expect(read()).rejects.toMatchObject({ code: 'CONTENT_UNAVAILABLE', reason: 'erased' });
  expect(server.logs()).not.toMatch(/very private|nxs_/);

  const { stdout } = await server.run(['audit', '--json']);
  const last = JSON.parse(stdout.trim().split('\n').at(-1) ?? '');
  expect(last).toMatchObject({ action: 'session.erase', detail: { session_id: 'erased' } });
});

it('erases a whole customer only when told yes, and says what stays', async () => {
  const client = new NexusClient({ baseUrl: server.url, apiKey: server.key });
  const recorder = new Recorder({ client, spool: memorySpool(), contentCapture: 'FULL' });
  const parts = [
    ['shared', 'ada'],
    ['shared', undefined],
    ['disputed', 'ada'],
  ] as const;
  for (const [session, customerAccountId] of parts) {
    await recorder.session(session, { customerAccountId }).message({ role: 'user', content: 'hi' });
  }
  await recorder.close();
  await json('hold', 'add', ...DEFAULT, '--session', 'disputed');
  const erase = ['erase', ...DEFAULT, '--customer', 'ada'];
  expect(await server.run(erase)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('--yes'),
  });
  expect(await server.run([...erase, '--yes'])).toEqual({
    status: 1,
    stdout: expect.stringContaining('Bodies erased: 1. Sessions erased: 1.'),
    stderr: expect.stringMatching(
      /"shared" has events under no customer.*\n.*"disputed" is under a legal hold/,
    ),
  });
  await json('hold', 'release', ...DEFAULT, '--session', 'disputed');
  expect(await json(...erase, '--yes')).toMatchObject({ sessions: 2, bodies: 1, held: [] });
});

it('restores from a backup that was taken while it ran', async () => {
  const read = await record('backed-up', 'kept');
  const backup = temporaryDirectory();
  const live = new Database(join(server.database, 'nexus.db'));
  live.prepare('vacuum into ?').run(join(backup, 'nexus.db'));
  live.close();
  await expect(startServer({ database: backup })).rejects.toThrow(/need the encryption key/);
  cpSync(join(server.database, 'encryption.key'), join(backup, 'encryption.key'));
  const restored = await startServer({ database: backup });
  onTestFinished(restored.stop);
  expect((await read(restored)).text).toBe('"kept"');
  expect(await restored.kill('SIGTERM')).toBe(0);
});

it.each([
  [['policy', 'set', '--tenant', 'typo', '--environment', 'x', '--retention-days', '1'], /no env/],
  [['keys', 'create', ...DEFAULT, '--permissions', 'all'], /Choose from metering.report/],
  [['erase', ...DEFAULT, '--yes'], /Give --session, --customer or both/],
  [['keys', 'revoke', 'key_0'], /no key has that ID/],
  [['erase', ...DEFAULT, '--session', 's', '--customer', ''], /--customer/],
])('explains the mistake in %j', async (args, message) => {
  expect(await server.run(args)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});

it('makes no store in a mistyped directory', async () => {
  const data = join(temporaryDirectory(), 'typo');
  expect((await runCommand(['keys', 'list', '--data', data])).stderr).toMatch(/no store in/);
  expect(existsSync(data)).toBe(false);
});

it('makes a store for a key only where one is named', async () => {
  const cwd = temporaryDirectory();
  const create = (...flags) => runCommand(['keys', 'create', ...DEFAULT, ...flags], { cwd });
  expect(await create()).toMatchObject({ status: 1, stderr: expect.stringContaining('no store') });
  expect(readdirSync(cwd)).toEqual([]);
  expect((await create('--data', '.nexus')).stdout).toMatch(/^nxs_/);
  expect((await create()).stdout).toMatch(/^nxs_/);
});

it('still shows the first key after a start that found its port taken', async () => {
  const data = temporaryDirectory();
  const failed = await runNexus(['serve', '--data', data, '--port', new URL(server.url).port]);
  expect(failed).toMatchObject({ status: 1, stderr: expect.stringContaining('EADDRINUSE') });
  expect((await runCommand(['keys', 'list', '--json', '--data', data])).stdout).toBe('[]\n');
});

/** Runs `nexus serve` with its output in a pipe until it listens, and gives all that it wrote. */
async function serveOnce(args: string[], options: { cwd: string }): Promise<string> {
  const child = spawnNexus(['serve', '--port', '0', ...args], options);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output += text;
      if (output.includes('listening') && !child.killed) child.kill();
    });
  }
  await once(child, 'close');
  return output;
}

it('keeps the first key out of a log, and its own files out of git', async () => {
  const cwd = temporaryDirectory();
  const git = (...args: string[]) => execFileSync('git', args, { cwd, encoding: 'utf8' });
  git('init', '--quiet');
  mkdirSync(join(cwd, 'mine'));
  writeFileSync(join(cwd, 'mine/notes.txt'), '');
  const [output] = await Promise.all([serveOnce([], { cwd }), serveOnce(['--data=mine'], { cwd })]);
  const keyFile = /which is in (.*)/.exec(output)?.[1] as string;
  expect(output).not.toContain('nxs_');
  expect(statSync(keyFile).mode & 0o777).toBe(0o600);
  expect(git('ls-files', '--others', '--exclude-standard')).toBe(
    'mine/.gitignore\nmine/notes.txt\n',
  );

  const again = await startServer({ database: join(cwd, '.nexus') });
  onTestFinished(again.stop);
  const client = clientOf(again, readFileSync(keyFile, 'utf8').trim());
  expect((await client.listSessions()).data).toEqual([]);
});

it.each([
  ['keys', 'list', '--databse-url=postgres://nexus:hunter2@127.0.0.1:1/nexus'],
  ['keys', 'list', '--data', 'postgres://nexus:hunter2@127.0.0.1:1/nexus'],
  ['keys', 'list', '--database-url', 'postgres://nexus:hunter2@[/nexus'],
  ['sessions', '--api-key', 'k', '--base-url', 'http://nexus:hunter2@127.0.0.1:1'],
])('repeats no password from %s %s %s', async (...args) => {
  const { status, stdout, stderr } = await runNexus(args);
  expect(status).toBe(1);
  expect(stdout + stderr).not.toContain('hunter2');
});

it.runIf(existsSync('/dev/full'))('says what to do when a command finds the disk full', () => {
  const full = openSync('/dev/full', 'w');
  onTestFinished(() => closeSync(full));
  const args = [...command.flags, command.main, 'audit', '--data', server.database];
  const { status, stderr } = spawnSync(process.execPath, args, {
    env: command.env,
    stdio: ['ignore', full, 'pipe'],
  });
  expect([status, String(stderr)]).toEqual([1, expect.stringMatching(/disk is full; free some/)]);
});
