// Runs `test` or `lint` on each Go module of the repository, since `./...` stops at a go.mod.
// `compile-providers` fills the build cache for the slowest of them.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const STATICCHECK = 'honnef.co/go/tools/cmd/staticcheck@v0.8.2';
const SDK_MODULES = ['.', 'spool', 'stream'];
const PROGRAMS = ['../../examples/go', '../bench/go'];
// The providers' clients take minutes to compile, and vet, staticcheck and -race would each do it
// again. So this module is built once, with the clients unoptimised, and only its format is checked.
const PROVIDERS = '../e2e/go-providers';
const UNOPTIMISED = [
  '-gcflags=github.com/openai/...=-N -l',
  '-gcflags=github.com/anthropics/...=-N -l',
];
// `lint` runs vet. Go's test cache does not see a change to the server, which is outside the module.
// With -o the test programs stay, and are linked again only when their source changes.
const TEST = ['test', '-vet=off', '-count=1', '-o', 'dist/'];

/** Prints a command's output in one piece, and gives it. A failure fails this script at its end. */
async function run(folder, command, args) {
  const cwd = fileURLToPath(new URL(`../${folder}`, import.meta.url));
  const result = await promisify(execFile)(command, args, { cwd, maxBuffer: Infinity }).catch(
    (error) => {
      const why = error.code === 'ENOENT' ? '; is Go installed?' : '';
      console.error(`${command} ${args.join(' ')} failed in ${cwd}${why}`);
      process.exitCode = 1;
      return error;
    },
  );
  process.stdout.write(result.stdout);
  process.stderr.write(result.stderr);
  return result.stdout;
}

if (process.argv[2] === 'test') {
  const race = process.env.CI ? ['-race'] : [];
  // Side by side, since each spends much of its time waiting for a server or a timer.
  await Promise.all([
    ...SDK_MODULES.map((folder) => run(folder, 'go', [...TEST, ...race, './...'])),
    run(PROVIDERS, 'go', [...TEST, ...UNOPTIMISED]),
  ]);
} else if (process.argv[2] === 'compile-providers') {
  await run(PROVIDERS, 'go', [...TEST, ...UNOPTIMISED, '-run=^$']);
} else {
  if (await run('.', 'gofmt', ['-l', '.', PROVIDERS, ...PROGRAMS])) {
    console.error('gofmt would change the files above');
    process.exitCode = 1;
  }
  for (const folder of [...SDK_MODULES, ...PROGRAMS]) {
    await run(folder, 'go', ['vet', './...']);
    await run(folder, 'go', ['run', STATICCHECK, './...']);
  }
}
