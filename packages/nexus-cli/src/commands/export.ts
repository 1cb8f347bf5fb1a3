import { encodeExportLine, FORBIDDEN } from '@rainlib/nexus-replay-view';
import type { Command } from 'commander';
import { connect } from '../client/connect.js';
import { count } from '../client/progress.js';
import { SessionReader } from '../client/read-session.js';
import {
  addSessionFilters,
  addSessionOrder,
  type FilterFlags,
  findSessions,
  type OrderFlags,
  sessionFilters,
} from '../client/session-filters.js';
import { jsonOption } from '../options.js';
import { inert, printLine, printNote } from '../output.js';

type Flags = FilterFlags & OrderFlags;

/** The whole list comes first, because a session that is written to moves to the top of it. */
async function matchingSessions(flags: Flags): Promise<SessionReader[]> {
  const client = connect(flags);
  const readers: SessionReader[] = [];
  for await (const { sessionId, customerAccountId } of findSessions(flags)) {
    const scope = customerAccountId ? { customerAccountId } : { withoutCustomer: true };
    readers.push(new SessionReader(client, sessionId, scope));
  }
  if (readers.length === 0) printNote('No session matches.');
  // Oldest first, so that an import lists them in the same order.
  return flags.sort ? readers : readers.reverse();
}

async function chooseSessions(
  sessionId: string | undefined,
  flags: Flags,
): Promise<SessionReader[]> {
  const { customerAccountId, withoutCustomer, ...filters } = sessionFilters(flags);
  const isFiltered = [...Object.values(filters), flags.sort, flags.limit].some(Boolean);
  if (sessionId === undefined) {
    if (isFiltered || customerAccountId || withoutCustomer) return matchingSessions(flags);
    throw new Error('give a session ID, or a filter such as --failed or --since');
  }
  if (isFiltered) throw new Error('give either a session ID or filters');
  return [new SessionReader(connect(flags), sessionId, { customerAccountId, withoutCustomer })];
}

async function exportSessions(sessionId: string | undefined, flags: Flags): Promise<void> {
  const lost = new Map<string, number>();
  for (const session of await chooseSessions(sessionId, flags)) {
    for await (const events of session.pages()) {
      for (const { contentUnavailable: reason } of events) {
        // An import of such an export would store these events for good without their bodies.
        if (reason === FORBIDDEN) {
          throw new Error('PERMISSION_DENIED: an export needs a key with trace.content.view');
        }
        if (reason && reason !== 'not_captured') lost.set(reason, (lost.get(reason) ?? 0) + 1);
      }
      const lines = events.map((event) => inert(encodeExportLine(event, event.text)));
      if (lines.length > 0) await printLine(lines.join('\n'));
    }
  }
  for (const [reason, events] of lost) {
    printNote(`${count(events, 'event')} without a body: ${reason}`);
  }
}

export function addExportCommand(program: Command): void {
  addSessionOrder(addSessionFilters(program.command('export')))
    .description('write sessions as JSON Lines with exact bodies, which `nexus import` reads')
    .argument('[session]', 'the session ID; without one, the filters choose the sessions')
    .addOption(jsonOption().hideHelp())
    .action(exportSessions);
}
