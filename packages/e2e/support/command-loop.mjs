// MAIN: runs that entry point of `nexus` once for each message, with its arguments, folder and
// variables. After each command, both outputs get a NUL, the exit status and a line break.
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';

const main = process.argv[2];
// The entry point adds a listener each time.
process.stdout.setMaxListeners(0);

for (let run = 1; ; run++) {
  const [{ args, cwd, env }] = await once(process, 'message');
  process.argv = [process.execPath, main, ...args];
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  // Under a new URL the entry point runs again, and what it imports stays loaded.
  await import(`${pathToFileURL(main)}?${run}`);
  // The command is over when its own process would have ended, so one that leaves work open hangs.
  await once(process, 'beforeExit');
  for (const output of [process.stdout, process.stderr])
    output.write(`\0${process.exitCode ?? 0}\n`);
  process.exitCode = 0;
}
