import { formatCost } from '@rainlib/nexus-replay-view';
import type { SessionSummary } from '@rainlib/nexus-sdk';
import type { Command } from 'commander';
import {
  addSessionFilters,
  addSessionOrder,
  type FilterFlags,
  findSessions,
  localTime,
  type OrderFlags,
} from '../client/session-filters.js';
import { jsonOption } from '../options.js';
import { type Column, printColumns, printJson, printNote, wireNames } from '../output.js';
import { duration } from '../show/text.js';

function pairs(values: Record<string, string | number>): string | undefined {
  const words = Object.entries(values).map(([name, value]) => `${name}=${value}`);
  return words.join(', ') || undefined;
}

const COLUMNS: Column<SessionSummary>[] = [
  { heading: 'SESSION', cell: (row) => row.sessionId, isText: true },
  { heading: 'CUSTOMER', cell: (row) => row.customerAccountId || undefined, isText: true },
  { heading: 'LAST EVENT', cell: (row) => localTime(row.lastOccurredAt), isText: true },
  { heading: 'EVENTS', cell: (row) => row.eventCount },
  { heading: 'FAILED', cell: (row) => row.failedCount },
  { heading: 'CALLS', cell: (row) => row.modelCalls },
  // A sum of 0 means that no call gave its tokens.
  { heading: 'TOKENS IN', cell: (row) => row.inputTokens || undefined },
  {
    heading: 'OUT',
    cell: (row) => (row.inputTokens || row.outputTokens ? row.outputTokens : undefined),
  },
  { heading: 'EST. COST', cell: formatCost },
  {
    heading: 'SLOWEST CALL',
    cell: ({ slowestCall: call }) => call && `${duration(call.durationMs)} ${call.model ?? ''}`,
    isText: true,
    isOptional: true,
  },
  { heading: 'SCORES', cell: (row) => pairs(row.scores), isText: true, isOptional: true },
  { heading: 'LABELS', cell: (row) => pairs(row.labels), isText: true, isOptional: true },
];

async function listSessions(flags: FilterFlags & OrderFlags): Promise<void> {
  const rows: SessionSummary[] = [];
  for await (const row of findSessions(flags)) {
    const { slowestCall } = row;
    if (!flags.json) rows.push(row);
    else await printJson(wireNames({ ...row, slowestCall: slowestCall && wireNames(slowestCall) }));
  }
  if (flags.json) return;
  if (rows.length === 0) return printNote('No session matches.');
  await printColumns(COLUMNS, rows);
  if (rows.some((row) => formatCost(row)?.endsWith('+'))) {
    printNote('A cost that ends in + leaves out calls that have no price.');
  }
}

export function addSessionsCommand(program: Command): void {
  addSessionOrder(addSessionFilters(program.command('sessions')))
    .description('list sessions, the most recently written first')
    .addOption(jsonOption())
    .action(listSessions);
}
