import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { item, tempPath, thrown } from '../../test/support.js';
import { memorySpool, type Spool, type SpoolVerdict } from '../index.js';
import { listRejected, openSpool, purgeSpool, requeueRejected, spoolStatus } from './index.js';
import { ADDITIONS, SCHEMA } from './schema.js';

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
  const lease = await spool.claim('d', () => limit);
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
    const shared = (name: string) =>
      readFileSync(new URL(`../../../../conformance/spool/${name}.sql`, import.meta.url), 'utf8');
    expect([SCHEMA, ADDITIONS]).toEqual([shared('schema'), shared('additions')]);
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
    ['newer', change('PRAGMA user_version = 2'), 'SPOOL_VERSION_UNSUPPORTED'],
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
    const pragma = vi.spyOn(Sqlite.prototype, 'pragma');
    const spool = open(path);
    // SQLite fails at this limit with the code that a full disk gives.
    (pragma.mock.contexts[0] as Sqlite.Database).pragma('max_page_count = 20');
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

  it.each([
    ['an append', (spool: Spool) => spool.append('d', rows(1, 'next')), 1],
    ['an append that fails', (spool: Spool) => thrown(() => spool.append('d', tooMuch)), 0],
    ['closing', (spool: Spool) => spool.close(), 0],
  ])('keeps a settlement that is followed at once by %s', async (_, follow, pending) => {
    const path = tempPath();
    const spool = onSmallDisk(path);
    await spool.append('d', rows(2));
    const settled = spool.settle((await claim(spool)).token, [RETIRE, REJECT]);
    follow(spool);
    expect(await settled).toBe(true);
    expect(spoolStatus(path)).toMatchObject({ pending, rejected: 1 });
    expect(await spool.collect('d')).toEqual({ accepted: 0, duplicate: 0, rejected: [] });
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
