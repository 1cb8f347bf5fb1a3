import type { Command } from 'commander';
import {
  addClientOptions,
  type ClientFlags,
  connect,
  customerOption,
  sessionOption,
} from '../client/connect.js';
import { Upload } from '../client/upload.js';
import type { ImportFlags } from '../import/conversation.js';
import { DryRun } from '../import/dry-run.js';
import { EarlierImports } from '../import/earlier-imports.js';
import { Importer } from '../import/importer.js';
import { envOption, jsonOption } from '../options.js';

async function importFiles(
  files: string[],
  flags: ClientFlags & ImportFlags & { json?: boolean; dryRun?: boolean },
): Promise<void> {
  if (flags.dryRun) {
    const dryRun = new DryRun();
    const importer = new Importer(dryRun, new EarlierImports(dryRun), flags);
    return dryRun.finish(await importer.importFiles(files), flags.json);
  }
  const client = connect(flags);
  const upload = new Upload(client);
  await upload.checkServer();
  const earlier = new EarlierImports(upload, client);
  await new Importer(upload, earlier, flags).importFiles(files);
  const differing = earlier.sumUp();
  await upload.finish(flags.json, differing.length > 0 ? { earlier_imports: differing } : {});
}

export function addImportCommand(program: Command): void {
  addClientOptions(program.command('import'))
    .description('record transcripts, agent logs or an export; a second run adds nothing')
    .argument('<file...>', 'JSON or JSON Lines; - is standard input')
    .addOption(sessionOption('the session ID, for input that holds one conversation'))
    .addOption(customerOption('the customer that the sessions belong to'))
    .addOption(envOption('--error-prefix <text>', 'a tool result that starts so is a failure'))
    .option('--dry-run', 'say what is recognised, and store nothing; it needs no server')
    .addOption(jsonOption())
    .action(importFiles);
}
