import type { SessionSummary } from '@rainlib/nexus-sdk';
import type { Command } from 'commander';
import { addClientOptions, type ClientFlags, connect } from '../client/connect.js';
import { addSessionFilters, type FilterFlags, sessionFilters } from '../client/session-filters.js';
import { jsonOption } from '../options.js';
import { printJson, printNote, printTable } from '../output.js';

const HEADINGS = [
  'SESSION',
  'CUSTOMER',
  'LAST EVENT',
  'EVENTS',
  'FAILED',
  'CALLS',
  'TOKENS IN',
  'OUT',
];

/** A row under the API's own names, in the order of the table but for the first event's time. */
function toJson(session: SessionSummary): Record<string, string | number | undefined> {
  return {
    session_id: session.sessionId,
    customer_account_id: session.customerAccountId,
    first_occurred_at: session.firstOccurredAt,
    last_occurred_at: session.lastOccurredAt,
    event_count: session.eventCount,
    failed_count: session.failedCount,
    model_calls: session.modelCalls,
    input_tokens: session.inputTokens,
    output_tokens: session.outputTokens,
  };
}

async function listSessions(flags: ClientFlags & FilterFlags & { json?: boolean }): Promise<void> {
  const rows: (string | number)[][] = [];
  for await (const session of connect(flags).iterateSessions(sessionFilters(flags))) {
    const row = toJson(session);
    const { first_occurred_at: _, ...cells } = row;
    if (flags.json) await printJson(row);
    else rows.push(Object.values(cells).map((cell) => (cell === '' ? '-' : (cell ?? '-'))));
  }
  if (rows.length > 0) await printTable(HEADINGS, rows);
  else if (!flags.json) printNote('No session matches.');
}

export function addSessionsCommand(program: Command): void {
  addSessionFilters(addClientOptions(program.command('sessions')))
    .description('list sessions, the most recently written first')
    .addOption(jsonOption())
    .action(listSessions);
}
