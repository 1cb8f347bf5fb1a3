import type { NexusClient } from '@rainlib/nexus-sdk';
import {
  isLabelName,
  isLabelValue,
  LABEL_NAME_RULE,
  LABEL_VALUE_RULE,
  type Labels,
  MAX_LABELS_PER_EVENT,
} from '@rainlib/nexus-sdk/internal';
import { type Command, InvalidArgumentError } from 'commander';
import {
  addClientOptions,
  type ClientFlags,
  connect,
  customerOption,
  sessionOption,
} from '../client/connect.js';
import { type EventSink, Upload } from '../client/upload.js';
import type { ImportFlags } from '../import/conversation.js';
import { DryRun } from '../import/dry-run.js';
import { EarlierImports } from '../import/earlier-imports.js';
import { Labeling } from '../import/labeling.js';
import { envOption, jsonOption } from '../options.js';

type Flags = ClientFlags & ImportFlags & { json?: boolean; dryRun?: boolean; label?: Labels };

function addLabel(text: string, labels: Labels = {}): Labels {
  const [, name, value] = /^(.*?)=(.+)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('It must be NAME=VALUE.');
  if (!isLabelName(name)) throw new InvalidArgumentError(`Its name ${LABEL_NAME_RULE}.`);
  if (!isLabelValue(value)) throw new InvalidArgumentError(`Its value ${LABEL_VALUE_RULE}.`);
  const all = { ...labels, [name]: value };
  if (Object.keys(all).length <= MAX_LABELS_PER_EVENT) return all;
  throw new InvalidArgumentError(`An import takes at most ${MAX_LABELS_PER_EVENT} labels.`);
}

async function read(files: string[], flags: Flags, target: EventSink, client?: NexusClient) {
  // On demand, since the formats are a third of what every other command would load.
  const { Importer } = await import('../import/importer.js');
  const sink = new Labeling(target, flags.label);
  const earlier = new EarlierImports(sink, client);
  const summaries = await new Importer(sink, earlier, flags).importFiles(files);
  await sink.finish();
  return { summaries, differing: earlier.sumUp() };
}

async function importFiles(files: string[], flags: Flags): Promise<void> {
  if (flags.dryRun) {
    const dryRun = new DryRun();
    return dryRun.finish((await read(files, flags, dryRun)).summaries, flags.json);
  }
  const client = connect(flags);
  const upload = new Upload(client);
  await upload.checkServer();
  const { differing } = await read(files, flags, upload, client);
  await upload.finish(flags.json, differing.length > 0 ? { earlier_imports: differing } : {});
}

export function addImportCommand(program: Command): void {
  addClientOptions(program.command('import'))
    .description('record transcripts, agent logs or an export; a second run adds nothing')
    .argument('<file...>', 'JSON or JSON Lines; - is standard input')
    .addOption(sessionOption('the session ID, for input that holds one conversation'))
    .addOption(customerOption('the customer that the sessions belong to'))
    .option('--label <name=value>', 'a label for every session; it may repeat', addLabel)
    .addOption(envOption('--error-prefix <text>', 'a tool result that starts so is a failure'))
    .option('--dry-run', 'say what is recognised, and store nothing; it needs no server')
    .addOption(jsonOption())
    .action(importFiles);
}
