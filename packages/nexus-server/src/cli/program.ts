import { addClientCommands } from '@rainlib/nexus-cli';
import { Command } from 'commander';
import { version } from '../../package.json';
import { addGovernanceCommands } from './commands/governance.js';
import { addKeysCommand } from './commands/keys.js';
import { addPolicyCommand } from './commands/policy.js';
import { addServeCommand } from './commands/serve.js';

/** Each file in `commands/` exports one function that adds its command to the program. */
const commands: ((program: Command) => void)[] = [
  // In the order of `nexus --help`.
  addServeCommand,
  addKeysCommand,
  addPolicyCommand,
  addGovernanceCommands,
  addClientCommands,
];

export function createProgram(): Command {
  const program = new Command('nexus')
    .description('Record what an AI agent did as immutable events, and replay the session.')
    .version(version)
    // The value of a mistyped `--api-key=` or `--database-url=` is a secret.
    .configureOutput({
      outputError: (text, write) => write(text.replace(/(unknown option '[^=]*)=.*'/, "$1'")),
    })
    .showHelpAfterError('(add --help for usage)');
  for (const addCommand of commands) addCommand(program);
  return program;
}
