import { execSync } from 'node:child_process';
import fs, {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { item, replaceBuiltIn, tempPath, thrown } from '../../test/support.js';
import { memorySpool, type Spool, type SpoolVerdict } from '../index.js';
import { listRejected, openSpool, purgeSpool, requeueRejected, spoolStatus } from './index.js';
import { checksumOf, SCHEMA } from './schema.js';

const RETIRE: SpoolVerdict = { verdict: 'retire' };
const REJECT: SpoolVerdict = { verdict: 'reject', errorCode: 'NO' };
afterEach(() => void vi.restoreAllMocks());

function open(path = tempPath(), options = {}) {
  const spool = openSpool(path, options);
  onTestFinished(() => spool.close());
  return spool;
}

function rows(count: number, operationId = 'op', text = 'x') {
  return Array.from({ length: count }, (_, n) => ({
    operationId,
    customerAccountId: '',
    eventKey: `k${n}`,
    item: new TextEncoder().encode(text),
  }));
}

async function claim(spool: Spool, limit = 100) {
  const lease = await spool.claim('d', () => limit, 4_000_000);
  return {
    ...lease,
    token: lease?.token ?? '',
    keys: lease?.rows.map((row) => row.eventKey) ?? [],
  };
}

describe.each([
  ['in memory', (options = {}) => memorySpool(options)],
  ['on disk', (options = {}) => open(tempPath(), options)],
])('a spool %s', (_, newSpool) => {
  it('takes the same hand-built item twice as once, and other bytes as a conflict', async () => {
    const spool = newSpool();
    await spool.enqueue('op', item());
    await spool.enqueue('op', item());
    await expect(spool.enqueue('op', item(1, { payload: 2 }))).rejects.toThrow(
      'IDEMPOTENCY_CONFLICT',
    );
    await spool.attach('d', false);
    expect(await spool.counts('d')).toMatchObject({ pending: 1, foreign: 0 });
  });

  it('refuses an item that would spoil its batch', async () => {
    const spool = newSpool();
    const withName = (name: string) => ({ eventKey: 'k', span: { ...item().span, name } });
    await expect(spool.enqueue('op', withName('\ud83d'))).rejects.toThrow('REQUEST_INVALID');
    await expect(spool.enqueue('op', withName('x'.repeat(6e6)))).rejects.toThrow('TOO_LARGE');
    await expect(spool.enqueue('op', { ...item(), eventKey: ' ' })).rejects.toThrow(
      'BATCH_INVALID',
    );
  });
});

describe('a spool file', () => {
  it('has the schema that all SDKs share', () => {
    const shared = new URL('../../../../conformance/spool/schema.sql', import.meta.url);
    expect(SCHEMA).toBe(readFileSync(shared, 'utf8'));
  });

  it('is private to its owner, with its WAL', async () => {
    const path = tempPath();
    await open(path).append('d', rows(1));
    expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([
      0o600, 0o600,
    ]);
  });

  const change = (sql: string) => (path: string) => new Sqlite(path).exec(sql).close();
  it.each([
    ['newer', change('PRAGMA user_version = 3'), 'SPOOL_VERSION_UNSUPPORTED'],
    ['another database', change('PRAGMA application_id = 0'), 'SPOOL_DAMAGED'],
    ['text', (path: string) => writeFileSync(path, 'notes\n'.repeat(200)), 'SPOOL_DAMAGED'],
    [
      'overwritten in part',
      (path: string) => writeFileSync(path, readFileSync(path).fill(7, 12_288, 24_576)),
      'SPOOL_DAMAGED',
    ],
  ])('that is %s is refused by name and left untouched', async (_, spoil, code) => {
    const path = tempPath();
    const spool = open(path);
    await spool.append('d', rows(50));
    await spool.close();
    spoil(path);
    const before = readFileSync(path);
    expect(thrown(() => openSpool(path))).toMatchObject({
      code,
      message: expect.stringContaining(path),
    });
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  function onSmallDisk(path: string) {
    const exec = vi.spyOn(Sqlite.prototype, 'exec');
    const spool = open(path);
    // SQLite fails at this limit with the code that a full disk gives.
    (exec.mock.contexts[0] as Sqlite.Database).pragma('max_page_count = 20');
    return spool;
  }
  const tooMuch = rows(100, 'large', 'x'.repeat(5000));

  it('says that its disk is full, and keeps what it had', async () => {
    const path = tempPath();
    const spool = onSmallDisk(path);
    await spool.append('d', rows(3));
    const error = thrown(() => spool.append('d', tooMuch));
    expect(error).toMatchObject({ code: 'SPOOL_FULL', message: expect.stringContaining(path) });
    expect(await spool.append('d', rows(1, 'small'))).toEqual([undefined]);
    expect(spoolStatus(path)).toMatchObject({ pending: 4, bytes: 4 });
  });

  it('sends the row that the file holds, not the one whose commit failed', async () => {
    const path = tempPath();
    const spool = onSmallDisk(path);
    thrown(() => spool.append('d', [...rows(1, 'op', 'refused'), ...tooMuch]));
    await open(path).append('d', rows(1, 'op', 'kept'));
    expect(new TextDecoder().decode((await claim(spool)).rows[0].item)).toBe('kept');
  });

  it('stops growing while its disk still has room to deliver, and then takes events again', async () => {
    const path = tempPath();
    const disk = 4_000_000;
    const used = () => [path, `${path}-wal`].reduce((sum, file) => sum + statSync(file).size, 0);
    replaceBuiltIn(fs, 'statfsSync', () => ({
      blocks: disk,
      bsize: 1,
      bavail: disk - used(),
    }));
    const spool = open(path);
    const appendTo = (lane: string) => spool.append('d', rows(10, lane, 'x'.repeat(5000)));
    const error = thrown(() => {
      for (let lane = 0; used() < disk; lane++) appendTo(`op${lane}`);
    });
    expect(error.code).toBe('SPOOL_FULL');
    for (let lease = await claim(spool); lease.token; lease = await claim(spool)) {
      await spool.settle(lease.token, Array(10).fill(RETIRE));
      expect(used()).toBeLessThan(disk);
    }
    expect(await appendTo('next')).toEqual(Array(10).fill(undefined));
  });

  it('is passed over by git in a folder that it made', async () => {
    const cwd = dirname(tempPath());
    for (const name of ['made/spool.db', 'theirs.db']) await open(join(cwd, name)).close();
    writeFileSync(join(cwd, 'made/notes.txt'), '');
    const listed = execSync('git init -q && git ls-files -o --exclude-standard', { cwd });
    expect(String(listed)).toBe('made/notes.txt\ntheirs.db\n');
  });

  it('keeps no delivered body, and uses its space again', async () => {
    const path = tempPath();
    const spool = open(path);
    const sizes = [];
    for (let round = 0; round < 3; round++) {
      await spool.append('d', rows(100, 'op', 'delivered '.repeat(500)));
      await spool.settle((await claim(spool)).token, Array(100).fill(RETIRE));
      await spool.close();
      sizes.push(statSync(path).size);
    }
    expect(new Set(sizes).size).toBe(1);
    const files = readdirSync(dirname(path)).map((name) => readFileSync(join(dirname(path), name)));
    expect(Buffer.concat(files).includes('delivered')).toBe(false);
  });

  it('lets an operator list, requeue and purge what was set aside', async () => {
    const path = tempPath();
    const spool = open(path);
    await spool.append('d', rows(2));
    const rejectFirst = async () => spool.settle((await claim(spool, 1)).token, [REJECT]);
    await rejectFirst();
    expect(listRejected(path)).toMatchObject([
      { operationId: 'op', eventKey: 'k0', errorCode: 'NO' },
    ]);
    expect(requeueRejected(path)).toBe(1);
    expect(spoolStatus(path)).toMatchObject({ pending: 2, rejected: 0, bytes: 2 });
    await rejectFirst();
    expect([purgeSpool(path), purgeSpool(path, { all: true })]).toEqual([1, 1]);
    expect(spoolStatus(path)).toEqual({ pending: 0, rejected: 0, bytes: 0, destinations: [] });
  });

  it('is not made by looking at it', () => {
    const path = tempPath();
    expect(thrown(() => spoolStatus(path)).code).toBe('SPOOL_UNAVAILABLE');
    expect(existsSync(path)).toBe(false);
  });
});

describe('a file of format 1', () => {
  function sample(release: string) {
    const path = tempPath();
    const file = `../../../../conformance/releases/${release}/spools/go.db`;
    copyFileSync(new URL(file, import.meta.url), path);
    const old = new Sqlite(path);
    onTestFinished(() => void old.close());
    return { path, old };
  }

  it('keeps its format when an operator looks at it or mends it', () => {
    const { path, old } = sample('0.1.0');
    expect(spoolStatus(path)).toMatchObject({ pending: 3, rejected: 3 });
    expect(listRejected(path)).toHaveLength(3);
    expect([requeueRejected(path), purgeSpool(path, { all: true })]).toEqual([3, 6]);
    expect(old.pragma('user_version', { simple: true })).toBe(1);
  });

  it('refuses aloud a row with no checksum from a process that had it open', () => {
    const { path, old } = sample('0.1.0');
    const append = old.prepare(
      `INSERT OR IGNORE INTO events (lane, event_key, item) SELECT min(id), ?, '{}' FROM lanes`,
    );
    append.run('before');
    open(path);
    expect(() => append.run('after')).toThrow('upgrade the SDK');
    expect(spoolStatus(path).pending).toBe(4);
  });

  it('takes whole rows from a process that had it open', async () => {
    const { path, old } = sample('0.2.0-01eb640');
    const [row] = rows(1);
    const lane = old
      .prepare("INSERT INTO lanes VALUES (NULL, 'd', 'op', '')")
      .run().lastInsertRowid;
    const append = old.prepare(
      'INSERT INTO events (lane, event_key, item, checksum, recorded_at) VALUES (?, ?, ?, ?, 1)',
    );
    const spool = open(path);
    append.run(lane, row.eventKey, row.item, checksumOf(row, row));
    expect((await claim(spool)).rows).toMatchObject([{ eventKey: 'k0', damaged: false }]);
  });
});
