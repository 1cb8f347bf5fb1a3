import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { GO, PYTHON, ROOT } from '../../../release/src/repository.js';

// Inside this package, so that the TypeScript samples resolve the SDK and MSW.
mkdirSync(join(ROOT, 'packages/e2e/dist'), { recursive: true });
const cwd = mkdtempSync(join(ROOT, 'packages/e2e/dist/guide-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const guide = readFileSync(join(ROOT, 'docs/guides/test-your-code.md'), 'utf8');
const run = async (command, ...args) => (await promisify(execFile)(command, args, { cwd })).stdout;

function write(language, at, file) {
  const samples = [...guide.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))];
  writeFileSync(join(cwd, file), samples[at][1]);
  return file;
}

test.each([0, 1])('TypeScript sample %i passes its own assertions', async (at) => {
  expect(await run(process.execPath, '--import', 'tsx', write('ts', at, `${at}.ts`))).toBe('');
});

test('the Python sample passes', async () => {
  await run(process.execPath, join(ROOT, PYTHON, 'scripts/venv.js'));
  const python = join(ROOT, PYTHON, '.venv/bin/python');
  expect(await run(python, '-m', 'pytest', write('python', 0, 'test_chat.py'))).toContain(
    '1 passed',
  );
});

test('the Go sample passes', async () => {
  await run('go', 'work', 'init', join(ROOT, GO));
  expect(await run('go', 'test', '-v', write('go', 0, 'chat_test.go'))).toContain('--- PASS');
}, 120_000);
