// Makes .venv if it is missing or out of date, then runs its Python with the arguments, if any.
// PYTHON names the interpreter to make it from. With `--in NAME` first, the environment is the one
// in environments/NAME, for packages that are large or that conflict with the usual ones.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';

const root = join(import.meta.dirname, '..');
const args = process.argv.slice(2);
const folder = args[0] === '--in' ? join(root, 'environments', args.splice(0, 2)[1]) : root;
const requirements = join(folder, folder === root ? 'requirements-dev.txt' : 'requirements.txt');
const venv = join(folder, '.venv');
const windows = process.platform === 'win32';
const python = join(venv, windows ? 'Scripts/python.exe' : 'bin/python');
const base = process.env.PYTHON ?? (windows ? 'python' : 'python3');
const stampFile = join(venv, 'installed-from');

function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { stdio: 'inherit', ...options });
  if (error) console.error(`Cannot run ${command} (Python 3.10 or later): ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

const stamp = createHash('sha256')
  .update(`${root}\n${base}\n`)
  .update(readFileSync(join(root, 'pyproject.toml')))
  .update(readFileSync(requirements))
  .digest('hex');

if (!existsSync(stampFile) || readFileSync(stampFile, 'utf8') !== stamp) {
  // Standard output belongs to the program that runs afterwards.
  const quiet = { cwd: root, stdio: ['ignore', 2, 2] };
  const install = '-m pip install -q --disable-pip-version-check --no-compile';
  console.error(`Installing the Python SDK and its tools into ${relative(root, venv)}`);
  run(base, ['-m', 'venv', '--clear', venv], quiet);
  run(python, [...install.split(' '), '-e', '.', '-r', requirements], quiet);
  writeFileSync(stampFile, stamp);
}
// The install compiles nothing, so without a cache each process of a test would compile it all again.
delete process.env.PYTHONDONTWRITEBYTECODE;
if (args.length > 0) run(python, args);
