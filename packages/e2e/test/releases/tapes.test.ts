import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loadTape } from '@rainlib/nexus-sdk/testing/tape';
import { expect, test } from 'vitest';
import { SAMPLE_CALLS } from '../../releases/model-calls.js';
import { listReleases } from '../../releases/releases.js';

const withTapes = listReleases().filter(({ folder }) =>
  existsSync(join(folder, 'calls.tape.json')),
);

test.each(withTapes)('a tape made by $version plays', async ({ folder }) => {
  const tape = await loadTape(join(folder, 'calls.tape.json'));
  for (const { request, reply } of SAMPLE_CALLS) {
    const init = { method: 'POST', body: JSON.stringify(request) };
    expect(await (await tape.fetch('http://127.0.0.1/v1/chat/completions', init)).json()).toEqual(
      reply,
    );
  }
  tape.verify();
});
