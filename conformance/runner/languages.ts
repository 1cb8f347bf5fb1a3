import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Language } from '../format/vectors.js';
import type { DriverCommand } from './driver.js';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** Gets a language's driver ready, and says how to start it. */
export const prepareDriver: Record<Language, () => DriverCommand> = {
  typescript: () => ({
    program: process.execPath,
    args: ['--import', 'tsx', 'conformance/driver/main.ts'],
    cwd: root,
  }),
  python() {
    const port = join(root, 'packages/nexus-python');
    execFileSync(process.execPath, [join(port, 'scripts/venv.js')], { stdio: 'inherit' });
    return {
      program: join(port, '.venv/bin/python'),
      args: [join(port, 'tests/conformance_driver.py')],
      cwd: root,
    };
  },
  go() {
    // Go does not link again if the program at this path is up to date.
    const program = join(root, 'packages/nexus-go/spool/dist/conformance');
    execFileSync('go', ['build', '-o', program, './internal/cmd/conformance'], {
      // The module spool, so that the driver has the disk spool too.
      cwd: join(root, 'packages/nexus-go/spool'),
      stdio: 'inherit',
    });
    return { program, args: [], cwd: root };
  },
};
