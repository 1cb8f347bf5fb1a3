import type { Command } from 'commander';
import { addExportCommand } from './export.js';
import { addImportCommand } from './import.js';
import { addNylorunCommand } from './nylorun.js';
import { addShowCommand } from './show.js';
import { addSpoolCommand } from './spool.js';

/** In the order of `nexus --help`. */
export function addClientCommands(program: Command): void {
  addImportCommand(program);
  addExportCommand(program);
  addShowCommand(program);
  addSpoolCommand(program);
  addNylorunCommand(program);
}
