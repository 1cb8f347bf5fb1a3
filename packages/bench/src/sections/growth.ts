import { figure, median, printTable, ratio, spread } from '../figures.js';
import { inTempFolder, type Program, run, type Sink } from '../programs.js';
import { EVENTS, type Timing, timeDelivery } from './recorders.js';

/** A new process sends what an earlier one spooled during an outage. */
function drainBacklog(program: Program, events: number, sink: Sink): Promise<Timing> {
  return inTempFolder(async (cwd) => {
    await sink.setDown(true);
    run(program, ['crash', 'nexus-spool', sink.url, events], cwd);
    await sink.setDown(false);
    const timing = run<Timing>(program, ['defaults', 'nexus-spool', sink.url, 0], cwd);
    if ((await sink.count()) !== events) throw new Error('the backlog was not delivered whole');
    return timing;
  });
}

export async function compareGrowth(program: Program, sink: Sink, rounds: number): Promise<void> {
  const runs: Record<string, (events: number) => Promise<Timing>> = {
    'nexus-memory': (events) => timeDelivery(program, ['defaults', 'nexus-memory', events], sink),
    'nexus-spool': (events) => timeDelivery(program, ['defaults', 'nexus-spool', events], sink),
    'nexus-spool, draining a backlog': (events) => drainBacklog(program, events, sink),
  };
  const rows = [];
  for (const [name, time] of Object.entries(runs)) {
    const sample = (events: number) => ({ events, micros: [] as number[], peak: [] as number[] });
    const [small, large] = [sample(EVENTS), sample(EVENTS * 10)];
    for (let round = 0; round < Math.ceil(rounds / 2); round++) {
      for (const { events, micros, peak } of [small, large]) {
        const timing = await time(events);
        micros.push((timing.seconds * 1e6) / events);
        peak.push(timing.peak_megabytes);
      }
    }
    const peaks = [small, large].map(({ peak }) => figure(median(peak))).join(', ');
    rows.push([
      name,
      spread(small.micros),
      spread(large.micros),
      ratio(large.micros, small.micros),
      peaks,
    ]);
  }
  const sizes = [EVENTS, EVENTS * 10].map((events) => `µs an event at ${figure(events)}`);
  printTable('Growth', ['TypeScript recorder', ...sizes, 'Ratio', 'Peak MB at each'], rows);
}
