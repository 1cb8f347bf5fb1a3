// The root's `prepare` script. It builds the packages when npm installs the repository from a git
// URL, and does nothing under pnpm. It runs before any tool is installed, so it is plain JavaScript.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';

const calledByNpm = basename(process.env.npm_execpath ?? '') === 'npm-cli.js';

if (calledByNpm && !existsSync('packages/nexus-server/dist/main.js')) {
  // Without this, a global install would send npx's own download to the global folder too.
  const env = { ...process.env, npm_config_global: 'false' };
  const pnpm = (args) =>
    execSync(`npx --yes pnpm@10 --config.verify-deps-before-run=false ${args}`, {
      env,
      stdio: 'inherit',
    });
  const server = '--filter @rainlib/nexus-server...';
  // The build needs no native module.
  pnpm(`install --frozen-lockfile --ignore-scripts --filter . ${server}`);
  pnpm(`${server} run build`);
}
