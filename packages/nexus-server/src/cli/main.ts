import { reportFailure } from '@rainlib/nexus-cli';
import { createProgram } from './program.js';

// A reader that leaves early, as `head` does, is no failure of the command.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportFailure(error);
  process.exit();
});

await createProgram().parseAsync().catch(reportFailure);
