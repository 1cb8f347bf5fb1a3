import { join } from 'node:path';
import { runProgram, sdkProgram } from '../../../e2e/support/sdk-program.js';
import { ROOT } from '../../../release/src/repository.js';
import { figure, printTable } from '../figures.js';
import { inTempFolder, type Sink } from '../programs.js';
import { startThrottle } from '../throttle.js';

/** 2 Mbit/s. */
const LINK_BYTES_PER_SECOND = 250_000;
const EVENT_BYTES = 40_000;
const EVENTS = 500;
/** Nearly twice what the link needs. */
const CLOSE_MS = 150_000;
const PRODUCERS = { TypeScript: 'producer.mjs', Python: 'producer.py', Go: 'producer.go' };

async function drain(file: string, events: number, sink: Sink, cwd: string): Promise<string[]> {
  const program = await sdkProgram(ROOT, join(ROOT, 'packages/e2e/fixtures/producer', file), cwd);
  const link = await startThrottle(sink.url, LINK_BYTES_PER_SECOND);
  try {
    const job = [`${file}.db`, 'session', events, 'x'.repeat(EVENT_BYTES), 0, CLOSE_MS];
    const output = await runProgram(
      program,
      { url: link.url, key: 'bench', cwd },
      ...job.map(String),
    );
    const { accepted } = JSON.parse(output.trim().split('\n').at(-1) ?? '');
    const { bytes, seconds } = link.carried();
    const share = (accepted * EVENT_BYTES) / (seconds * LINK_BYTES_PER_SECOND);
    return [
      figure(accepted),
      figure(seconds, 1),
      figure(bytes / 1e6, 1),
      `${figure(100 * share)}%`,
    ];
  } finally {
    link.close();
  }
}

/** Each language has a link of its own, so they run side by side. Fewer than 5 rounds shorten it. */
export async function compareSlowLink(sink: Sink, rounds: number): Promise<void> {
  const events = Math.min(EVENTS, (EVENTS * rounds) / 5);
  const rows = await inTempFolder((cwd) =>
    Promise.all(
      Object.entries(PRODUCERS).map(async ([name, file]) => [
        name,
        ...(await drain(file, events, sink, cwd)),
      ]),
    ),
  );
  printTable(
    `${events} events of 40 KB behind a 2 Mbit/s link`,
    ['SDK', 'Delivered', 'Seconds', 'MB sent', 'Delivered bodies as a share of the link'],
    rows,
  );
}
