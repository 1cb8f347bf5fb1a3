import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Language } from '../../../conformance/format/vectors.js';
import { ROOT } from '../../release/src/repository.js';
import { type SdkProgram, sdkProgram } from '../support/sdk-program.js';

export const RELEASES = join(ROOT, 'conformance/releases');

/** Every release that has samples, and the folder that holds them. */
export function listReleases(): { version: string; folder: string }[] {
  return readdirSync(RELEASES)
    .filter((name) => /^\d/.test(name))
    .map((version) => ({ version, folder: join(RELEASES, version) }));
}

/** One of the programs in `programs`. `session` records a session and reads it back. */
export function sessionProgram(
  sources: string,
  language: Language,
  scratch: string,
  name: 'session' | 'calls' = 'session',
): Promise<SdkProgram> {
  const extension = { typescript: 'mjs', python: 'py', go: 'go' }[language];
  return sdkProgram(
    sources,
    join(import.meta.dirname, 'programs', `${name}.${extension}`),
    scratch,
  );
}

/** What the session programs print for `read`, written from their source. */
export const SESSION_AS_READ = {
  bodies: [
    '{"role":"user","content":"Når går <ferja> & ⛴?"}',
    '{"call_id":"c1","name":"ferries","arguments":[7]}',
    '{"call_id":"c1","error":"no timetable"}',
  ],
  sessions: 1,
  operations: 1,
  spans: 3,
};
