import { join } from 'node:path';
import { startServer, type TestServer } from '../../packages/e2e/support/server.js';
import { mismatch } from '../format/match.js';
import type { Language } from '../format/vectors.js';
import { listReleases, type Release, releaseSources } from '../releases/releases.js';
import { runProgram, SESSION_AS_READ, sessionProgram } from '../releases/sdk-program.js';
import type { Mark } from './judge.js';

/** The suite that has no vectors: each release's SDKs against today's server. */
export const RELEASED_SDKS = 'released_sdks';

async function writeAndRead(
  release: Release,
  language: Language,
  server: TestServer,
  scratch: string,
): Promise<string | undefined> {
  const program = await sessionProgram(releaseSources(release), language, scratch);
  const run = async (...args: string[]) => JSON.parse(await runProgram(program, server, ...args));
  const id = `${language}-${release.version}`;
  const totals = await run('record', id, join(scratch, `${id}.db`), '30000');
  return mismatch({ accepted: 3 }, totals) ?? mismatch(SESSION_AS_READ, await run('read', id));
}

export async function judgeReleasedSdks(languages: Language[], scratch: string): Promise<Mark[]> {
  const server = await startServer();
  const marks = listReleases().flatMap((release) =>
    languages.map(async (language) => ({
      suite: RELEASED_SDKS,
      language,
      name: `${release.version} writes to and reads from this server`,
      miss: await writeAndRead(release, language, server, scratch).catch(String),
    })),
  );
  return Promise.all(marks).finally(server.stop);
}
