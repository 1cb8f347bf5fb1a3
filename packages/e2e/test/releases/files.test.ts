import { copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listRejected, requeueRejected, spoolStatus } from '@rainlib/nexus-sdk/spool';
import { beforeAll, describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../../../conformance/format/vectors.js';
import { ROOT } from '../../../release/src/repository.js';
import { nexus, parseLines, TRANSCRIPTS } from '../../releases/fill-store.js';
import { rebuiltCalls, SAMPLE_CALLS } from '../../releases/model-calls.js';
import { listReleases, SESSION_AS_READ, sessionProgram } from '../../releases/releases.js';
import { Workbench } from '../../support/cli.js';
import { runProgram } from '../../support/sdk-program.js';

const scratch = mkdtempSync(join(tmpdir(), 'nexus-releases-'));
const programs = {};
beforeAll(async () => {
  for (const language of LANGUAGES)
    programs[language] = await sessionProgram(ROOT, language, scratch);
  return () => rmSync(scratch, { recursive: true });
}, 400_000);

const linesOf = (path) => parseLines(readFileSync(path, 'utf8'));

describe.each(listReleases())('files made by $version', ({ folder }) => {
  const bench = new Workbench();

  test('an export imports, and exports as the same lines', async () => {
    const file = join(folder, 'export.jsonl');
    await nexus(bench.server, 'import', file);
    const again = ['from-typescript', 'from-go'].map((id) => nexus(bench.server, 'export', id));
    expect(parseLines((await Promise.all(again)).join(''))).toEqual(linesOf(file));
  });

  test('each transcript imports as the events that it gave then', async () => {
    const names = readdirSync(join(folder, 'imports'));
    const exports = names.map((name) => join(folder, 'imports', name));
    const count = exports.flatMap(linesOf).length;
    expect((await bench.runJson('import', ...exports)).json).toMatchObject({ accepted: count });

    const transcripts = names.map((name) => join(TRANSCRIPTS, name.replace(/\.export$/, '')));
    const { json, status, stderr } = await bench.runJson('import', ...transcripts);
    expect(json, stderr).toMatchObject({ accepted: 0, duplicate: count, rejected: 0 });
    expect(status).toBe(0);
  });

  test.each(LANGUAGES)('the %s spool delivers all that it holds', async (language) => {
    const spool = bench.path(`${language}.db`);
    copyFileSync(join(folder, 'spools', `${language}.db`), spool);
    expect(spoolStatus(spool)).toMatchObject({ pending: 3, rejected: 3 });
    expect(listRejected(spool)[0]).toMatchObject({ errorCode: 'OPERATION_NOT_OWNED' });

    const record = async (id) =>
      JSON.parse(await runProgram(programs[language], bench.server, 'record', id, spool, '30000'));
    // Today's SDK records the events that are pending there. Other bytes would be a conflict.
    expect(await record(`${language}-pending`)).toMatchObject({ accepted: 3, pending: 0 });
    expect(requeueRejected(spool)).toBe(3);
    expect(await record(`${language}-pending`)).toMatchObject({ accepted: 3, duplicate: 3 });

    for (const id of [`${language}-pending`, `${language}-rejected`]) {
      const bodies = (await bench.stored(id)).map(({ text }) => text);
      expect(bodies).toEqual(SESSION_AS_READ.bodies);
    }
  });
});

const withCalls = listReleases().filter(({ folder }) =>
  existsSync(join(folder, 'export-calls.jsonl')),
);

describe.each(withCalls)('model calls stored by $version', ({ folder }) => {
  const bench = new Workbench();

  test('rebuild from an export', async () => {
    await nexus(bench.server, 'import', join(folder, 'export-calls.jsonl'));
    expect(await rebuiltCalls(bench.server, 'from-python-calls')).toEqual(SAMPLE_CALLS);
  });

  test('rebuild from the spool of each SDK', async () => {
    for (const language of LANGUAGES) {
      const spool = bench.path(`${language}.db`);
      copyFileSync(join(folder, 'spools', `${language}-calls.db`), spool);
      await nexus(bench.server, 'spool', 'drain', '--adopt', spool);
    }
    const all = LANGUAGES.flatMap(() => SAMPLE_CALLS);
    expect(await rebuiltCalls(bench.server, 'calls')).toEqual(all);
  });
});
