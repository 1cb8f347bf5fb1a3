import { reportFailure } from '@rainlib/nexus-cli';
import { diskAdvice } from '../store/engine.js';
import { createProgram } from './program.js';

function fail(error: unknown): void {
  const advice = diskAdvice(error);
  reportFailure(advice ? new Error(`The ${advice}. What was stored before is intact.`) : error);
}

// A reader that leaves early, as `head` does, is no failure of the command.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(error);
  process.exit();
});

await createProgram().parseAsync().catch(fail);
