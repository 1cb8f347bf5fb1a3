import { figure, median, printTable, ratio } from '../figures.js';
import { BENCH, type Program, run, type Sink } from '../programs.js';

const LIST_LENGTHS = [500, 5000];
const AGENTS = 2000;
const LATER_TURNS = 2;
/** A request, the tool that its reply asks for, the reply and the tool's result. */
const EVENTS_PER_TURN = 4;

/**
 * Each program takes `lists SINK_URL MESSAGES`, and prints the CPU of a call whose messages are all
 * new. With `fleet SINK_URL AGENTS LATER_TURNS` it takes turns between agents that each have 200 KB
 * in 200 messages, resets the sink's bytes after their first turn, and prints its later events.
 */
export async function checkTapScale(
  programs: Record<string, Program>,
  { sink, rounds }: { sink: Sink; rounds: number },
): Promise<void> {
  const rows: string[][] = [];
  for (const [language, program] of Object.entries(programs)) {
    const play = (mode: string, ...args: number[]) =>
      run<number>(program, [mode, sink.url, ...args], BENCH);
    const [short, long]: [number[], number[]] = [[], []];
    for (let round = 0; round < rounds; round++) {
      for (const [at, samples] of [short, long].entries())
        samples.push(play('lists', LIST_LENGTHS[at] ?? 0));
    }
    const turns = AGENTS * LATER_TURNS;
    const events = play('fleet', AGENTS, LATER_TURNS);
    if (events !== turns * EVENTS_PER_TURN) {
      throw new Error(`${language} recorded ${events} events for ${turns} turns`);
    }
    const times = [short, long].map((samples) => figure(median(samples), 1));
    rows.push([language, ...times, ratio(long, short), figure((await sink.bytes()) / turns)]);
  }
  const lengths = LIST_LENGTHS.map((length) => `CPU ms at ${figure(length)} messages`);
  const head = ['Language', ...lengths, 'Ratio', `Bytes a turn among ${figure(AGENTS)} agents`];
  printTable('The tap at scale', head, rows);
}
