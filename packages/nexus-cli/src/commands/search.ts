import type { SearchHit } from '@rainlib/nexus-sdk';
import { MAX_PAGE_ROWS } from '@rainlib/nexus-sdk/internal';
import type { Command } from 'commander';
import { addClientOptions, type ClientFlags, connect } from '../client/connect.js';
import { count, Progress } from '../client/progress.js';
import { addSessionFilters, type FilterFlags, sessionFilters } from '../client/session-filters.js';
import { jsonOption } from '../options.js';
import { inert, printJson, printLine } from '../output.js';

function printHit(hit: SearchHit, json: boolean | undefined): Promise<void> {
  const { sessionId, customerAccountId: customer, snippet } = hit;
  if (json) {
    return printJson({
      session_id: sessionId,
      customer_account_id: customer,
      event_id: hit.eventId,
      operation_id: hit.operationId,
      span_id: hit.spanId,
      snippet,
    });
  }
  const session = customer ? `${sessionId} (customer ${customer})` : sessionId;
  return printLine(inert(`${session}  ${snippet.replace(/\s+/g, ' ')}`));
}

async function search(
  text: string,
  flags: ClientFlags & FilterFlags & { json?: boolean },
): Promise<void> {
  const client = connect(flags);
  const options = { ...sessionFilters(flags), limit: MAX_PAGE_ROWS };
  const progress = new Progress();
  let [hits, scanned, cursor] = [0, 0, ''];
  do {
    const page = await client.searchSessions(text, { ...options, cursor });
    if (page.data.length > 0) progress.clear();
    for (const hit of page.data) await printHit(hit, flags.json);
    hits += page.data.length;
    scanned += page.scanned;
    cursor = page.nextCursor;
    if (page.scannedTo) progress.update(`Searched back to ${page.scannedTo}`);
  } while (cursor);
  progress.note(`Found in ${count(hits, 'event')}, of ${count(scanned)} searched.`);
}

export function addSearchCommand(program: Command): void {
  addSessionFilters(addClientOptions(program.command('search')))
    .description('find the events whose body holds a text, newest first')
    .argument('<text>', 'matched in any letter case')
    .addOption(jsonOption())
    .action(search);
}
