import { encodeExportLine } from '@rainlib/nexus-replay-view';
import type { Command } from 'commander';
import { addClientOptions, type ClientFlags, connect, customerOption } from '../client/connect.js';
import { count } from '../client/progress.js';
import { readSession } from '../client/read-session.js';
import { jsonOption } from '../options.js';
import { inert, printLine, printNote } from '../output.js';

async function exportSession(
  sessionId: string,
  flags: ClientFlags & { customer?: string },
): Promise<void> {
  const lost = new Map<string, number>();
  for await (const { event, text, missing } of readSession(
    connect(flags),
    sessionId,
    flags.customer,
  )) {
    // An import of such an export would store these events for good without their bodies.
    if (missing === 'forbidden') {
      throw new Error('PERMISSION_DENIED: an export needs a key with trace.content.view');
    }
    if (missing && missing !== 'not_captured') lost.set(missing, (lost.get(missing) ?? 0) + 1);
    await printLine(inert(encodeExportLine(event, text)));
  }
  for (const [reason, events] of lost)
    printNote(`${count(events, 'event')} without a body: ${reason}`);
}

export function addExportCommand(program: Command): void {
  addClientOptions(program.command('export'))
    .description('write a session as JSON Lines with exact bodies, which `nexus import` reads')
    .argument('<session>', 'the session ID')
    .addOption(customerOption("only this customer's events"))
    .addOption(jsonOption().hideHelp())
    .action(exportSession);
}
