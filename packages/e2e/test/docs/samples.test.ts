import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { ROOT, sourceFiles } from '../../../release/src/repository.js';
import { newTenant } from '../../support/cli.js';
import type { Tenant } from '../../support/server.js';

// Inside this package, so that samples resolve the built SDK and the providers' packages.
const FOLDER = join(ROOT, 'packages/e2e/dist/samples');
const require = createRequire(import.meta.url);
const inFolder = (folder: string) =>
  readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);
const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

/** Lines of the refund example's test, which test-your-code.test.ts runs. */
const isOfExample = (code: string) =>
  code.split('\n').every((line) => read('examples/refund/refund.test.ts').includes(line));

const pages = ['README.md', 'packages/nexus-sdk/README.md', ...sourceFiles(ROOT, 'docs/*.md')];
const samples = [
  ...inFolder('examples/typescript').map((name) => ({ name, code: read(name) })),
  ...pages
    // Its sample is a file of the console, and imports that package's own source.
    .filter((page) => page !== 'docs/console.md')
    .flatMap((page) =>
      [...read(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], at) => ({
        name: `${page} ${at + 1}`,
        code,
      })),
    ),
]
  .filter(({ code }) => !isOfExample(code))
  .map((sample) => ({ ...sample, file: `${sample.name.replace(/\W/g, '-')}.ts` }));

let server: Tenant;
beforeAll(async () => {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  for (const { file, code } of samples) writeFileSync(join(FOLDER, file), `${code}\nexport {};`);
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: 'nodenext',
    target: 'es2022',
    types: ['node'],
    // The Agents SDK takes only a client of the current major version.
    paths: { openai: ['../../node_modules/openai-7/index.d.mts'] },
  };
  writeFileSync(join(FOLDER, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  server = await newTenant();
});

async function node(args: string[]): Promise<string> {
  const env = { NEXUS_BASE_URL: server.url, NEXUS_API_KEY: server.key };
  const running = promisify(execFile)(process.execPath, args, { cwd: FOLDER, env });
  const { stdout } = await running.catch((error) =>
    Promise.reject(new Error(error.message + error.stdout)),
  );
  return stdout;
}

function run(name: string): Promise<string> {
  return node(['--import', 'tsx', samples.find((sample) => sample.name === name)?.file ?? name]);
}

test('every TypeScript sample type-checks against the built SDK', async () => {
  expect(await node([require.resolve('typescript/bin/tsc')])).toBe('');
}, 120_000);

test.each([
  ['examples/typescript/record-session.ts', '{"role":"assistant","content":"Yes. It should'],
  ['examples/typescript/serverless-handler.ts', '{ accepted: 0, duplicate: 1,'],
  ['docs/typescript.md 1', '0 0'],
  ['docs/typescript.md 3', '1 0 0'],
])('%s runs', async (name, output) => {
  expect(await run(name)).toContain(output);
});
