import { addClientCommands, reportFailure } from '@rainlib/nexus-cli';
import { Command } from 'commander';
import { version } from '../../package.json';
import { diskAdvice } from '../store/engine.js';
import { addGovernanceCommands } from './commands/governance.js';
import { addKeysCommand } from './commands/keys.js';
import { addPolicyCommand } from './commands/policy.js';
import { addServeCommand } from './commands/serve.js';

function createProgram(): Command {
  const program = new Command('nexus')
    .description('Record what an AI agent did as immutable events, and replay the session.')
    .version(version)
    // The value of a mistyped `--api-key=` or `--database-url=` is a secret.
    .configureOutput({
      outputError: (text, write) => write(text.replace(/(unknown option '[^=]*)=.*'/, "$1'")),
    })
    .showHelpAfterError('(add --help for usage)');
  // In the order of `nexus --help`.
  addServeCommand(program);
  addKeysCommand(program);
  addPolicyCommand(program);
  addGovernanceCommands(program);
  addClientCommands(program);
  return program;
}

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
