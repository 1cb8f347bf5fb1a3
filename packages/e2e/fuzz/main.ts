// `main.ts [SECONDS]`: runs Jazzer.js on each target, starting from the inputs of the vectors.

import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { toBytes } from '../../../conformance/format/recipe.js';
import { loadVectors } from '../../../conformance/format/vectors.js';
import { ROOT } from '../../release/src/repository.js';

const MAX_INPUT_BYTES = 2048;
const [seconds = '120'] = process.argv.slice(2);
const folder = join(ROOT, 'dist/fuzz');

const inputsOf = (kind: string) =>
  loadVectors().flatMap((vector) => (vector.kind === kind ? [vector.input] : []));
const bytesOf = (value: unknown): Buffer => Buffer.from(toBytes(value as string));

const SEEDS = {
  strictJson: inputsOf('strict_json').map(({ body }) => bytesOf(body)),
  ack: inputsOf('ack').map(({ keys, body }) =>
    Buffer.concat([bytesOf(`${keys}\n`), bytesOf(body)]),
  ),
  timestamp: inputsOf('builder').map(({ occurred_at }) => bytesOf(occurred_at)),
};

buildSync({
  entryPoints: [join(ROOT, 'packages/e2e/fuzz/targets.ts')],
  outfile: join(folder, 'targets.cjs'),
  tsconfig: join(ROOT, 'tsconfig.base.json'),
  platform: 'node',
  bundle: true,
});
for (const [target, seeds] of Object.entries(SEEDS)) {
  mkdirSync(join(folder, target), { recursive: true });
  for (const [at, seed] of seeds.entries()) writeFileSync(join(folder, target, `seed-${at}`), seed);
  // Fetched when it is needed, since it has a native addon and no test uses it.
  const jazzer = ['dlx', '@jazzer.js/core@4', 'targets.cjs', target, '--sync', '-f', target];
  const limits = [`-max_total_time=${seconds}`, `-max_len=${MAX_INPUT_BYTES}`];
  execFileSync('pnpm', [...jazzer, '--', ...limits], { cwd: folder, stdio: 'inherit' });
}
