import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { addClientOptions, type ClientFlags, connect } from '../client/connect.js';
import { Delivery } from '../client/delivery.js';
import { count, Progress } from '../client/progress.js';
import { envOption, jsonOption, wholeNumber } from '../options.js';
import { printJson, printLine, printTable } from '../output.js';

const DEFAULT_TIMEOUT_SECONDS = 30;
const MAX_TIMEOUT_SECONDS = 86_400;

interface Flags {
  json?: boolean;
}

interface DrainFlags {
  adopt?: boolean;
  adoptFromUrl?: string;
  adoptFromKey?: string;
  timeout: number;
}

/** On demand, so that other commands start without SQLite. A mistyped path must not make a spool. */
function loadSpool(file: string): Promise<typeof import('@rainlib/nexus-sdk/spool')> {
  if (!existsSync(file)) throw new Error(`SPOOL_UNAVAILABLE: ${file}: no such file`);
  return import('@rainlib/nexus-sdk/spool');
}

async function status(file: string, { json }: Flags): Promise<void> {
  const result = (await loadSpool(file)).spoolStatus(file);
  if (json) return printJson(result);
  const { pending, rejected, bytes, destinations } = result;
  await printLine(
    `${count(pending)} pending, ${count(rejected)} rejected, ${count(bytes, 'byte')}`,
  );
  if (destinations.length > 1) {
    await printLine(
      `The pending events are meant for ${destinations.length} pairs of URL and key.`,
    );
  }
}

async function drain(file: string, flags: Flags & ClientFlags & DrainFlags): Promise<void> {
  const client = connect(flags);
  const { openSpool } = await loadSpool(file);
  const { adoptFromUrl: baseUrl, adoptFromKey: apiKey } = flags;
  const codes = new Set<string>();
  const delivery = new Delivery({
    client,
    spool: openSpool(file, { countAll: true }),
    adopt: flags.adopt,
    adoptFrom: baseUrl || apiKey ? { baseUrl, apiKey } : undefined,
    onRejected: (error) => codes.add(error.code),
  });
  const progress = new Progress();
  await delivery.wait(flags.timeout * 1000, ({ pending }) =>
    progress.update(`${count(pending, 'event')} to go`),
  );
  progress.clear();
  const result = await delivery.recorder.close({ timeoutMs: 0 });
  const { accepted, duplicate, rejected, pending } = result;
  const { foreign } = delivery.recorder.stats();

  const problems = [
    pending > 0 &&
      `${count(pending, 'event')} still pending: ${delivery.trouble?.message ?? 'time ran out'}`,
    rejected > 0 &&
      `${count(rejected, 'event')} set aside (${[...codes].join(', ')}); see \`nexus spool rejected\``,
    foreign > 0 &&
      `${count(foreign, 'event')} meant for another URL or key; name it with --adopt-from-url or --adopt-from-key, or take all with --adopt`,
  ].filter(Boolean);
  for (const problem of problems) progress.note(`error: ${problem}`);
  if (problems.length > 0) process.exitCode = 1;
  if (flags.json) return printJson({ ...result, foreign });
  await printLine(
    `${count(accepted, 'event')} stored, ${count(duplicate)} already there, ${count(rejected)} rejected, ${count(pending + foreign)} left`,
  );
}

async function rejected(file: string, { json }: Flags): Promise<void> {
  const rows = (await loadSpool(file)).listRejected(file).map((row) => ({
    operation_id: row.operationId,
    customer_account_id: row.customerAccountId,
    event_key: row.eventKey,
    error_code: row.errorCode,
    bytes: row.bytes,
  }));
  if (json) return printJson(rows);
  if (rows.length === 0) return printLine('No event is set aside.');
  await printTable(
    ['OPERATION', 'CUSTOMER', 'EVENT KEY', 'CODE', 'BYTES'],
    rows.map(Object.values),
  );
}

async function requeue(file: string, { json }: Flags): Promise<void> {
  const requeued = (await loadSpool(file)).requeueRejected(file);
  await (json ? printJson({ requeued }) : printLine(`${count(requeued, 'event')} pending again`));
}

async function purge(file: string, { json, all }: Flags & { all?: boolean }): Promise<void> {
  const purged = (await loadSpool(file)).purgeSpool(file, { all });
  await (json ? printJson({ purged }) : printLine(`${count(purged, 'event')} deleted`));
}

export function addSpoolCommand(program: Command): void {
  const spool = program.command('spool').description('inspect and drain the spool file of any SDK');
  const add = (name: string, description: string): Command =>
    spool
      .command(name)
      .description(description)
      .argument('<file>', 'the spool')
      .addOption(jsonOption());

  add('status', 'count the pending and rejected events').action(status);
  addClientOptions(add('drain', 'send the pending events; fails unless all of them arrive'))
    .addOption(
      envOption('--adopt-from-url <url>', 'also send the events spooled for this former URL'),
    )
    .addOption(
      envOption('--adopt-from-key <key>', 'also send the events spooled for this former key'),
    )
    .option('--adopt', 'also send those of any other URL or key, unless their recorder is running')
    .addOption(
      envOption('--timeout <seconds>', 'give up after this long without progress')
        .argParser(wholeNumber(1, MAX_TIMEOUT_SECONDS))
        .default(DEFAULT_TIMEOUT_SECONDS),
    )
    .action(drain);
  add('rejected', 'list the events that the server refused, without their bodies').action(rejected);
  add('requeue', 'make the rejected events pending again').action(requeue);
  add('purge', 'delete the rejected events for good')
    .option('--all', 'delete the pending events too')
    .action(purge);
}
