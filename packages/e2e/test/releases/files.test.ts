import { copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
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

/** An event's attributes and body, without the mark of the reading that made it. */
function essence({ attributes_json: attributes, output_preview: body }) {
  return [{ ...JSON.parse(attributes), 'nexus.import': null }, body];
}

/** A tenant that has only what today's code makes of the transcripts. */
const fresh = new Workbench();
beforeAll(() =>
  nexus(fresh.server, 'import', ...readdirSync(TRANSCRIPTS).map((name) => join(TRANSCRIPTS, name))),
);

async function todaysReading(sessionId) {
  const { data } = await fresh.client.listSessionContents(sessionId, { limit: 1000 });
  return data.map((row) =>
    essence({ attributes_json: row.attributesJson, output_preview: row.text }),
  );
}

describe.each(listReleases())('files made by $version', ({ folder }) => {
  const bench = new Workbench();

  test('an export imports, and exports as the same lines', async () => {
    const file = join(folder, 'export.jsonl');
    await nexus(bench.server, 'import', file);
    const again = ['from-typescript', 'from-go'].map((id) => nexus(bench.server, 'export', id));
    expect(parseLines((await Promise.all(again)).join(''))).toEqual(linesOf(file));
  });

  test('no transcript that it imported is stored again, and one note names those that differ', async () => {
    const names = readdirSync(join(folder, 'imports'));
    const exports = names.map((name) => join(folder, 'imports', name));
    const earlier = exports.flatMap(linesOf);
    const restored = await bench.runJson('import', ...exports);
    expect(restored.json).toMatchObject({ accepted: earlier.length });

    const transcripts = names.map((name) => join(TRANSCRIPTS, name.replace(/\.export$/, '')));
    const { json, status, stderr } = await bench.runJson('import', ...transcripts);
    expect([status, json], stderr).toMatchObject([0, { accepted: 0, rejected: 0 }]);

    const today = await Promise.all(restored.json.sessions.map(todaysReading));
    const differing = restored.json.sessions.filter((id, at) => {
      const then = earlier.filter(({ span }) =>
        span.attributes_json.includes(`"session_id":"${id}"`),
      );
      return !isDeepStrictEqual(
        then.map(({ span }) => essence(span)),
        today[at],
      );
    });
    expect((json.earlier_imports ?? []).sort()).toEqual(differing.sort());
    const notes = stderr.match(/An earlier import is there.*--session stores the new reading/g);
    expect(notes ?? []).toHaveLength(Math.min(1, differing.length));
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
