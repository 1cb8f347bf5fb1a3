import type { Command } from 'commander';
import { addExportCommand } from './export.js';
import { addImportCommand } from './import.js';
import { addNylorunCommand } from './nylorun.js';
import { addSearchCommand } from './search.js';
import { addSessionsCommand } from './sessions.js';
import { addShowCommand } from './show.js';
import { addSpoolCommand } from './spool.js';

/** In the order of `nexus --help`. */
export function addClientCommands(program: Command): void {
  addSessionsCommand(program);
  addSearchCommand(program);
  addShowCommand(program);
  addImportCommand(program);
  addExportCommand(program);
  addSpoolCommand(program);
  addNylorunCommand(program);
}
