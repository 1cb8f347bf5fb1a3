import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../../release/src/repository.js';
import * as samples from '../../releases/fill-store.js';
import { rebuiltCalls, SAMPLE_CALLS } from '../../releases/model-calls.js';
import { listReleases, sessionProgram } from '../../releases/releases.js';
import { createDatabase, findPostgres, runSql } from '../../support/postgres.js';
import { runProgram } from '../../support/sdk-program.js';
import { startServer } from '../../support/server.js';

const scratch = mkdtempSync(join(tmpdir(), 'nexus-releases-'));
const postgres = await findPostgres('opening the PostgreSQL dumps of past releases');
afterAll(async () => {
  await postgres?.stop();
  rmSync(scratch, { recursive: true });
});

/** Release 0.1.0 called a trace SUCCEEDED although one of its events was a failure. */
function corrected(reply, got) {
  const copy = structuredClone(reply);
  for (const [index, row] of (copy.body.data ?? []).entries()) {
    const hasFailure = 'span_count' in row && got.body.data[index]?.failed_count > 0;
    if (hasFailure && row.status === 'SUCCEEDED') row.status = 'FAILED';
  }
  return copy;
}

async function expectFoundByEveryFilter(server) {
  const rows = async (path) => (await samples.request(server, path)).body.data;
  const sessions = await rows('/sessions?limit=100');
  expect(await rows('/sessions?failed=true')).toEqual(sessions.filter((row) => row.failed_count));
  for (const session of sessions) {
    const { session_id, customer_account_id, first_occurred_at, last_occurred_at } = session;
    for (const time of [first_occurred_at, last_occurred_at]) {
      const period = new URLSearchParams({ since: time, until: time });
      expect(await rows(`/sessions?${period}`)).toContainEqual(session);
    }
    const own = new URLSearchParams({ session_id, customer_account_id });
    if (!customer_account_id) own.set('without_customer', 'true');
    expect(await rows(`/session-positions?${own}&failed=true`)).toHaveLength(session.failed_count);
    expect(await rows(`/traces?${own}`)).not.toEqual([]);
    if (session.failed_count) expect(await rows(`/traces?${own}&failed=true`)).not.toEqual([]);
  }
}

/** Stats count each call that the stored attributes tell of, and own up to the sessions with more. */
async function expectCallsCounted(server) {
  const read = async (path) => (await samples.request(server, path)).body;
  const all = { calls: 0, input: 0, runs: 0, failedRuns: 0, unrecorded: 0 };
  for (const { session_id, model_calls } of (await read('/sessions?limit=100')).data) {
    const events = (await read(`/session-events?limit=100&session_id=${session_id}`)).data;
    const facts = events.map((row) => JSON.parse(row.attributes_json)['nexus.ai'] ?? {});
    const calls = new Set(facts.flatMap(({ call }) => call ?? [])).size;
    const ofType = (type) => events.filter(({ name }) => name === type).length;
    const isUnrecorded = model_calls !== calls;
    const { total } = await read(`/stats?by=model&session_id=${session_id}`);
    expect(total.calls, session_id).toBe(isUnrecorded ? calls || null : calls);
    all.calls += calls;
    all.input += facts.reduce((sum, { input_tokens = 0 }) => sum + input_tokens, 0);
    all.runs += ofType('tool.completed') + ofType('tool.failed');
    all.failedRuns += ofType('tool.failed');
    all.unrecorded += Number(isUnrecorded);
  }
  expect(Math.min(all.failedRuns, all.unrecorded)).toBeGreaterThan(0);
  expect((await read('/stats?by=day')).total).toMatchObject({
    calls: all.calls || null,
    input_tokens: all.input || null,
    unrecorded_sessions: all.unrecorded,
  });
  const { total } = await read('/stats?by=tool');
  expect(total).toMatchObject({ calls: all.runs, failures: all.failedRuns });
}

/** A release that kept stats has left no call out. */
async function expectAllCounted(server, sessions) {
  const sum = (name) => sessions.reduce((all, row) => all + row[name], 0);
  expect((await samples.request(server, '/stats?by=day')).body.total).toMatchObject({
    calls: sum('model_calls'),
    input_tokens: sum('input_tokens'),
    unrecorded_sessions: 0,
  });
}

describe.each(listReleases())('a store made by $version', ({ version, folder }) => {
  async function expectWhole(kind, database) {
    const answers = JSON.parse(readFileSync(join(folder, kind, 'answers.json'), 'utf8'));
    const started = await startServer({ database });
    onTestFinished(started.stop);
    const server = { url: started.url, key: answers.key };
    const env = { NEXUS_API_KEY: answers.key };

    for (const [path, reply] of Object.entries(answers.replies)) {
      const got = await samples.request(server, path);
      expect(got, path).toMatchObject(corrected(reply, got));
    }
    await expectFoundByEveryFilter(server);
    const { data: rows } = answers.replies['/sessions'].body;
    await ('labels' in rows[0] ? expectAllCounted(server, rows) : expectCallsCounted(server));
    for (const { session_id: id } of answers.replies['/sessions'].body.data) {
      if (id.endsWith('-calls')) expect(await rebuiltCalls(started, id, env)).toEqual(SAMPLE_CALLS);
    }
    const revoked = { ...server, key: answers.revokedKey };
    expect(await samples.request(revoked, '/sessions')).toMatchObject({ status: 401 });
    for (const [command, lines] of Object.entries(answers.listings)) {
      const output = await samples.nexus(started, ...command.split(' '), '--json');
      // Starting the server here has added a key, and its entry in the audit trail.
      const rows = lines.flat().map((row) => expect.objectContaining(row));
      expect(samples.parseLines(output).flat(), command).toEqual(expect.arrayContaining(rows));
    }

    const files = readdirSync(join(folder, 'imports')).map((name) =>
      join(samples.TRANSCRIPTS, name.replace(/\.export$/, '')),
    );
    const { stdout } = await started.run(['import', '--json', ...files], { env });
    expect(JSON.parse(stdout)).toMatchObject({ accepted: 0, rejected: 0 });

    // The erased session: sending it again must not bring its bodies back.
    const program = await sessionProgram(ROOT, 'python', scratch);
    const spool = join(scratch, `${version}-${kind}.db`);
    const totals = await runProgram(program, server, 'record', 'from-go', spool, '30000');
    expect(JSON.parse(totals)).toMatchObject({ accepted: 0, duplicate: 3 });
    const events = '/session-events?session_id=from-go';
    expect(await samples.request(server, events)).toMatchObject(answers.replies[events]);
  }

  test('opens whole on SQLite', async () => {
    const copy = join(scratch, version);
    cpSync(join(folder, 'sqlite/store'), copy, { recursive: true });
    await expectWhole('sqlite', copy);
  });

  test.runIf(postgres)('opens whole on PostgreSQL', async () => {
    const { url, drop } = await createDatabase(postgres.url);
    onTestFinished(drop);
    await runSql(url, readFileSync(join(folder, 'postgres/dump.sql'), 'utf8'));
    await expectWhole('postgres', url);
  });
});
