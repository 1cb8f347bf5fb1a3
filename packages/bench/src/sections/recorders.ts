import { figure, median, printTable, ratio, spread } from '../figures.js';
import { inTempFolder, type Program, run, type Sink } from '../programs.js';

export const EVENTS = 20_000;
/** A contender this slow is far from the lead, so it is not run again. */
const ONE_RUN_SECONDS = 15;

export interface Timing {
  seconds: number;
  cpu_seconds: number;
  peak_megabytes: number;
}

/** Runs a contender, and refuses its time unless the sink got every event. */
export async function timeDelivery(
  program: Program,
  [mode, name, events]: [string, string, number],
  sink: Sink,
): Promise<Timing> {
  const timing = await inTempFolder((cwd) =>
    run<Timing>(program, [mode, name, sink.url, events], cwd),
  );
  const received = await sink.count();
  if (received !== events) throw new Error(`${name} delivered ${received} of ${events} events`);
  return timing;
}

export async function compareRecorders(
  language: string,
  program: Program,
  names: string[],
  { sink, rounds }: { sink: Sink; rounds: number },
): Promise<void> {
  const results = names.map((name) => ({ name, rates: [] as number[], cpu: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { name, rates, cpu } of results) {
      if (rates.length > 0 && EVENTS / median(rates) > ONE_RUN_SECONDS) continue;
      const timing = await timeDelivery(program, ['record', name, EVENTS], sink);
      rates.push(EVENTS / timing.seconds);
      cpu.push((timing.cpu_seconds * 1e6) / EVENTS);
    }
  }
  const peerRates = results
    .filter(({ name }) => !name.startsWith('nexus'))
    .map(({ rates }) => median(rates));
  printTable(
    `${language} recorders`,
    ['Contender', 'Events a second', 'CPU µs an event', 'Against the fastest peer'],
    results.map(({ name, rates, cpu }) => [
      name,
      spread(rates),
      figure(median(cpu)),
      ratio(rates, [Math.max(...peerRates)]),
    ]),
  );
}
