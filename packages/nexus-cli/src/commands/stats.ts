import { formatCost, formatMean } from '@rainlib/nexus-replay-view';
import type { Stats, StatsGrouping, StatsOptions, StatsRow } from '@rainlib/nexus-sdk';
import { type Command, Option } from 'commander';
import { connect } from '../client/connect.js';
import { count } from '../client/progress.js';
import {
  addSessionFilters,
  type FilterFlags,
  sessionFilters,
  toFlags,
} from '../client/session-filters.js';
import { jsonOption, wholeNumber } from '../options.js';
import { type Column, printColumns, printJson, printNote, wireNames } from '../output.js';
import { duration } from '../show/text.js';

/** The most that the server gives. */
const MAX_ROWS = 1000;
/** More would not fit a line. `--json` has the others. */
const SCORE_COLUMNS = 3;

/** What is not known is null in JSON, so that every row has every field. */
const UNKNOWN = {
  key: null,
  sessions: null,
  calls: null,
  failures: null,
  retried: null,
  inputTokens: null,
  cachedTokens: null,
  outputTokens: null,
  costUsd: null,
  unpricedCalls: null,
  p50Ms: null,
  p95Ms: null,
};

type Flags = FilterFlags & Pick<StatsOptions, 'sort' | 'limit'> & { by: StatsGrouping };

const time = (ms: number | undefined) => (ms === undefined ? undefined : duration(ms));

function columnsFor(by: string, { total }: Stats): Column<StatsRow>[] {
  const ofModels: Column<StatsRow>[] = [
    { heading: 'TOKENS IN', cell: (row) => row.inputTokens },
    { heading: 'CACHED', cell: (row) => row.cachedTokens, isOptional: true },
    { heading: 'OUT', cell: (row) => row.outputTokens },
    { heading: 'EST. COST', cell: formatCost },
  ];
  const scores = Object.keys(total.scores).slice(0, SCORE_COLUMNS);
  return [
    {
      heading: by.startsWith('label:') ? by.slice('label:'.length) : by.toUpperCase(),
      cell: (row) => row.key ?? '(none)',
      isText: true,
    },
    { heading: 'SESSIONS', cell: (row) => row.sessions },
    { heading: by === 'tool' ? 'RUNS' : 'CALLS', cell: (row) => row.calls },
    { heading: 'FAILED', cell: (row) => row.failures },
    ...(by === 'tool' ? [{ heading: 'UNKNOWN', cell: (row: StatsRow) => row.unknown }] : ofModels),
    { heading: 'P50', cell: (row) => time(row.p50Ms) },
    { heading: 'P95', cell: (row) => time(row.p95Ms) },
    ...scores.map((name) => ({
      heading: name,
      cell(row: StatsRow) {
        const score = Object.hasOwn(row.scores, name) ? row.scores[name] : undefined;
        return score && `${formatMean(score.mean)} (${count(score.count)})`;
      },
    })),
    { heading: 'FILTER', cell: (row) => toFlags(row.filter), isText: true },
  ];
}

/** What the rows leave out. It is said beside JSON too. */
function caveats({ data, rowCount, total }: Stats): (string | false)[] {
  const { unpricedCalls = 0, unrecordedSessions } = total;
  return [
    rowCount > data.length && `These are ${count(data.length)} of ${count(rowCount, 'row')}.`,
    unpricedCalls > 0 &&
      `The estimated cost leaves out ${count(unpricedCalls, 'call')} with no price or no token counts.`,
    unrecordedSessions > 0 &&
      `The calls of ${count(unrecordedSessions, 'session')} were not recorded in detail, and are left out.`,
  ];
}

async function printStats(flags: Flags): Promise<void> {
  const { by, sort, limit } = flags;
  const timeZone = by === 'day' ? new Intl.DateTimeFormat().resolvedOptions().timeZone : undefined;
  const options = { ...sessionFilters(flags), sort, limit, timeZone };
  const stats = await connect(flags).stats(by, options);
  const { data, total } = stats;
  const notes = caveats(stats);
  if (flags.json) {
    for (const row of data) await printJson(wireNames({ ...UNKNOWN, ...row }));
  } else if (data.length === 0) {
    notes.unshift(
      total.sessions > 0 ? 'These sessions have no such calls.' : 'No session matches.',
    );
  } else {
    const sum = stats.rowCount > 1 ? [{ ...total, key: '(all)', filter: {} }] : [];
    await printColumns(columnsFor(by, stats), [...data, ...sum]);
    notes.push(
      Boolean(timeZone) && `Days are in ${stats.timeZone}.`,
      Object.keys(total.scores).length > 0 && 'A score is the mean, with its number of sessions.',
      "To list a row's sessions, give `nexus sessions` the same filters and then the row's FILTER.",
    );
  }
  for (const note of notes) if (note) printNote(note);
}

export function addStatsCommand(program: Command): void {
  const sort = new Option('--sort <by>', 'the highest first');
  addSessionFilters(program.command('stats'))
    .description('add up calls, failures, tokens, estimated cost, time and scores')
    .option('--by <group>', 'model, tool, agent, customer, day or label:NAME', 'model')
    .addOption(sort.choices(['cost', 'calls', 'failures', 'duration']))
    .option('--limit <n>', `only so many rows (default: ${MAX_ROWS})`, wholeNumber(1, MAX_ROWS))
    .addOption(jsonOption())
    .action(printStats);
}
