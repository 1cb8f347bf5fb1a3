import { copyFileSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { spoolStatus } from '@rainlib/nexus-sdk/spool';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { RELEASES } from '../../releases/releases.js';
import { LANGUAGES, Producers } from '../../support/producers.js';

const producers = new Producers();

const pairs = LANGUAGES.flatMap((a) => LANGUAGES.filter((b) => b !== a).map((b) => [a, b]));

test.each(pairs)('a spool filled by %s is drained by %s', async (filler, drainer) => {
  const proxy = producers.faults.install({ steps: [{ status: 503 }] });
  const job = { spool: producers.newSpool(), baseUrl: proxy.url };
  const producer = producers.start(filler, { ...job, count: 120, closeMs: 200 });
  expect(await producer.done).toMatchObject({ accepted: 0, pending: 120 });
  proxy.replace({ upstream: producers.server.url, steps: [{ forward: true }] });
  expect(await producers.start(drainer, job).done).toMatchObject({ accepted: 120, pending: 0 });
  await producers.expectStored(producer);
});

test('four processes that start together on one new file lose nothing', async () => {
  const job = {
    spool: producers.newSpool(),
    baseUrl: producers.server.url,
    count: 300,
    pauseMs: 3,
  };
  const started = [...LANGUAGES, 'Go' as const].map((language) => producers.start(language, job));
  await Promise.all(started.map(({ done }) => done));
  for (const producer of started) {
    expect(producer.recorded).toHaveLength(300);
    await producers.expectStored(producer);
  }
});

test.for(LANGUAGES)('a %s sender whose lease has run out changes no row', async (language) => {
  const late = { ack: ['rejected' as const], delay_ms: 1500 };
  const proxy = producers.faults.install({ steps: [late, { ack: true, delay_ms: 1500 }] });
  const spool = producers.newSpool();
  const { done } = producers.start(language, { spool, baseUrl: proxy.url, count: 1 });
  await vi.waitUntil(() => proxy.seen().attempts === 1, { timeout: 30_000, interval: 5 });
  new Sqlite(spool).exec('UPDATE leases SET expires_at = 0').close();
  // The refusal comes first. Had it counted, the row would not have been there to accept.
  expect(await done).toMatchObject({ accepted: 1, rejected: 0, pending: 0 });
  expect(spoolStatus(spool)).toMatchObject({ pending: 0, rejected: 0 });
});

describe('a file of format 1', () => {
  function oldFile() {
    const spool = producers.newSpool();
    copyFileSync(join(RELEASES, '0.1.0/spools/python.db'), spool);
    const db = new Sqlite(spool);
    onTestFinished(() => void db.close());
    const all = (sql: string) => db.prepare(sql).all();
    const rows = () =>
      all('SELECT id, lane, event_key, available_at, error_code, item FROM events');
    const before = rows();
    function expectMigrated() {
      expect(rows()).toEqual(before);
      expect(all('PRAGMA user_version')).toEqual([{ user_version: 2 }]);
      expect(all('SELECT 1 FROM events WHERE checksum >= 0')).toHaveLength(before.length);
      expect(all('SELECT 1 FROM usage')).toHaveLength(1);
    }
    return { db, all, expectMigrated, job: { spool, baseUrl: producers.server.url, count: 3 } };
  }

  test.for(LANGUAGES)('is whole after %s is killed while it migrates', async (language) => {
    const { db, all, expectMigrated, job } = oldFile();
    // Half way through the rows, this writes more than SQLite keeps in memory, and never ends.
    db.exec(`CREATE TABLE ballast (bytes);
      CREATE VIEW endless AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n;
      CREATE TRIGGER hang AFTER UPDATE ON events WHEN NEW.id = 6 BEGIN
        INSERT INTO ballast VALUES (zeroblob(20000000)); SELECT count(*) FROM endless;
      END`);
    const before = all('SELECT * FROM events');
    const { child, done } = producers.start(language, job);
    await vi.waitUntil(() => statSync(`${job.spool}-wal`).size > 1e6, { timeout: 30_000 });
    child.kill('SIGKILL');
    await done;
    expect([all('PRAGMA user_version'), all('SELECT * FROM events')]).toEqual([
      [{ user_version: 1 }],
      before,
    ]);
    db.exec('DROP TRIGGER hang');
    expect(await producers.start(language, job).done).toMatchObject({ accepted: 3, pending: 0 });
    expectMigrated();
  });

  test('is migrated once by processes that open it together', async () => {
    const { db, expectMigrated, job } = oldFile();
    db.exec('BEGIN IMMEDIATE');
    const started = LANGUAGES.map((language) => producers.start(language, job));
    // Each has read the format, and waits for the lock.
    for (const { child } of started) {
      const hasRead = () => readFileSync(`/proc/${child.pid}/maps`, 'utf8').includes('.db-shm');
      await vi.waitUntil(hasRead, { timeout: 30_000, interval: 5 });
    }
    db.exec('COMMIT');
    for (const producer of started) {
      expect(await producer.done).toMatchObject({ rejected: 0, pending: 0 });
      expect(producer.recorded).toHaveLength(3);
      await producers.expectStored(producer);
    }
    expectMigrated();
  });
});
