import { describeUnsearched, speakerOf } from '@rainlib/nexus-replay-view';
import type { SearchHit, SearchOptions, SearchPage } from '@rainlib/nexus-sdk';
import { MAX_PAGE_ROWS } from '@rainlib/nexus-sdk/internal';
import { type Command, Option } from 'commander';
import { connect } from '../client/connect.js';
import { count, Progress } from '../client/progress.js';
import {
  addSessionFilters,
  type FilterFlags,
  localTime,
  sessionFilters,
} from '../client/session-filters.js';
import { jsonOption } from '../options.js';
import { inert, printJson, printLine, wireNames } from '../output.js';

function hitLine(hit: SearchHit): string {
  const { sessionId, customerAccountId: customer, sessionFailed, snippet } = hit;
  const facts = [customer && `customer ${customer}`, sessionFailed && 'failed'].filter(Boolean);
  const session = facts.length > 0 ? `${sessionId} (${facts.join(', ')})` : sessionId;
  const words = `${speakerOf(hit)}: ${snippet.replace(/\s+/g, ' ')}`;
  return inert(`${session}  ${localTime(hit.occurredAt)}  ${words}`);
}

async function search(
  text: string,
  flags: FilterFlags & Pick<SearchOptions, 'role'>,
): Promise<void> {
  const client = connect(flags);
  const options = { ...sessionFilters(flags), role: flags.role, limit: MAX_PAGE_ROWS };
  const progress = new Progress();
  const pages: Omit<SearchPage, 'data'>[] = [];
  let [hits, scanned, cursor] = [0, 0, ''];
  do {
    const { data, ...page } = await client.searchSessions(text, { ...options, cursor });
    if (data.length > 0) progress.clear();
    for (const hit of data)
      await (flags.json ? printJson(wireNames(hit)) : printLine(hitLine(hit)));
    pages.push(page);
    hits += data.length;
    scanned += page.scanned;
    cursor = page.nextCursor;
    if (page.scannedTo) progress.update(`Searched back to ${page.scannedTo}`);
  } while (cursor);
  progress.note(`Found in ${count(hits, 'event')}, of ${count(scanned)} searched.`);
  if (pages.some((page) => page.systemPromptsLeftOut)) {
    progress.note('System prompts also hold the text, and are left out. --role system finds them.');
  }
  const unsearched = describeUnsearched(pages);
  if (unsearched) progress.note(unsearched);
}

export function addSearchCommand(program: Command): void {
  const role = new Option('--role <role>', 'only its hits; system prompts are found only so');
  addSessionFilters(program.command('search'))
    .description('find the events whose body holds a text, newest first')
    .argument('<text>', 'matched in any letter case')
    .addOption(role.choices(['user', 'assistant', 'system', 'tool']))
    .addOption(jsonOption())
    .action(search);
}
