// Runs `test` or `lint` on each Go module of the repository, since `./...` stops at a go.mod.
// `compile-providers` fills the build cache for the slowest of them.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const STATICCHECK = 'honnef.co/go/tools/cmd/staticcheck@v0.8.2';
const SDK_MODULES = ['.', 'spool', 'stream'];
const PROGRAMS = ['../../examples/go', '../bench/go'];
// The providers' clients take minutes to compile, and vet, staticcheck and -race would each do it
// again. So this module is built once, with the clients unoptimised, and only its format is checked.
const PROVIDERS = '../e2e/go-providers';
const PROVIDER_FLAGS = [
  '-vet=off',
  '-gcflags=github.com/openai/...=-N -l',
  '-gcflags=github.com/anthropics/...=-N -l',
];

function run(folder, command, args, output = 'inherit') {
  const cwd = fileURLToPath(new URL(`../${folder}`, import.meta.url));
  const result = spawnSync(command, args, { cwd, stdio: ['ignore', output, 'inherit'] });
  if (result.status === 0) return String(result.stdout ?? '');
  const why = result.error ? `: ${result.error.message}; is Go installed?` : '';
  console.error(`${command} ${args.join(' ')} failed in ${cwd}${why}`);
  process.exit(1);
}

if (process.argv[2] === 'test') {
  // Go's test cache does not see a change to the vectors or the server, which are outside the module.
  const flags = ['-count=1', ...(process.env.CI ? ['-race'] : [])];
  for (const folder of SDK_MODULES) run(folder, 'go', ['test', ...flags, './...']);
  run(PROVIDERS, 'go', ['test', ...PROVIDER_FLAGS, '-count=1']);
} else if (process.argv[2] === 'compile-providers') {
  run(PROVIDERS, 'go', ['test', ...PROVIDER_FLAGS, '-run=^$']);
} else {
  const unformatted = run('.', 'gofmt', ['-l', '.', PROVIDERS, ...PROGRAMS], 'pipe');
  if (unformatted) {
    console.error(`gofmt would change:\n${unformatted}`);
    process.exit(1);
  }
  for (const folder of [...SDK_MODULES, ...PROGRAMS]) {
    run(folder, 'go', ['vet', './...']);
    run(folder, 'go', ['run', STATICCHECK, './...']);
  }
}
