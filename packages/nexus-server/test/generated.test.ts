import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';

it('has gRPC code that is generated from the current contract', () => {
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  const output = mkdtempSync(join(tmpdir(), 'nexus-proto-'));
  onTestFinished(() => rmSync(output, { recursive: true }));
  const PATH = [join(cwd, 'node_modules/.bin'), process.env.PATH].join(delimiter);
  execSync(`buf generate --output "${output}"`, { cwd, env: { ...process.env, PATH } });
  const read = (root: string) =>
    ['evidence', 'health'].map((name) =>
      readFileSync(join(root, `src/grpc/generated/${name}_pb.ts`), 'utf8'),
    );
  expect(read(cwd), 'run `pnpm generate` in packages/nexus-server').toEqual(read(output));
});
