import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { figure, printTable, ratio, spread } from '../figures.js';
import { BENCH, run } from '../programs.js';

/** What an application imports to record and send. */
const ENTRIES = {
  nexus: { '@rainlib/nexus-sdk': '*' },
  otel: {
    '@opentelemetry/sdk-trace-base': '{ BasicTracerProvider, BatchSpanProcessor }',
    '@opentelemetry/exporter-trace-otlp-http': '{ OTLPTraceExporter }',
  },
};

function gzippedBytes(modules: Record<string, string>): number {
  const contents = Object.entries(modules)
    .map(([name, names]) => `export ${names} from '${name}';`)
    .join('\n');
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: BENCH },
    tsconfigRaw: {},
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    logLevel: 'error',
  });
  return gzipSync(outputFiles[0]?.contents ?? '', { level: 9 }).length;
}

function importMs(modules: Record<string, string>): number {
  const imports = Object.keys(modules).map((name) => `await import('${name}');`);
  const script = `const start = performance.now(); ${imports.join('')}
    const ms = performance.now() - start; console.log(ms);`;
  return run<number>([process.execPath, '--input-type=module', '-e'], [script], BENCH);
}

export function compareEntries(rounds: number): void {
  const times = { nexus: [] as number[], otel: [] as number[] };
  const names = ['nexus', 'otel'] as const;
  for (let round = 0; round < rounds * 3; round++) {
    for (const name of names) times[name].push(importMs(ENTRIES[name]));
  }
  printTable(
    'Core entry',
    ['SDK', 'Bytes, minified and gzipped', 'Import in Node, ms', 'Import against otel'],
    names.map((name) => [
      name,
      figure(gzippedBytes(ENTRIES[name])),
      spread(times[name], 1),
      ratio(times[name], times.otel),
    ]),
  );
}
