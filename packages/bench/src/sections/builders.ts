import { printTable, ratio, spread } from '../figures.js';
import { BENCH, type Program, run } from '../programs.js';

type Samples = Record<'chat' | 'objects', { builder_ns: number[]; plain_ns: number[] }>;

export function compareBuilder(language: string, program: Program): void {
  const micros = (samples: number[]): string =>
    spread(
      samples.map((ns) => ns / 1000),
      1,
    );
  printTable(
    `${language} builder`,
    ['Payload', 'Builder, µs', 'Plain JSON, µs', 'Ratio'],
    Object.entries(run<Samples>(program, ['builder'], BENCH)).map(([name, samples]) => [
      name,
      micros(samples.builder_ns),
      micros(samples.plain_ns),
      ratio(samples.builder_ns, samples.plain_ns),
    ]),
  );
}
