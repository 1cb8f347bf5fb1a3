// How long Follow takes to show what a recorder has just recorded. After `pnpm build`:
//   node --import tsx packages/bench/src/console/follow-delay.ts
import { setTimeout as sleep } from 'node:timers/promises';
import { memorySpool, NexusClient, Recorder } from '@rainlib/nexus-sdk';
import { launchChromium } from '../../../e2e/support/chromium.js';
import { startServer } from '../../../e2e/support/server.js';
import { printTable, spread } from '../figures.js';

const SAMPLES = 20;
/** Each pause is this much longer, so that the events fall at every point between two polls. */
const PAUSE_STEP_MS = 50;

const server = await startServer();
const browser = await launchChromium();
const client = new NexusClient({ baseUrl: server.url, apiKey: server.key });
const recorder = new Recorder({ client, spool: memorySpool(), contentCapture: 'FULL' });

/** `sessionOf` says where a text is recorded, which must bring that text onto the page. */
async function delays(route: string, sessionOf: (text: string) => string): Promise<string> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${server.url}/#/replay?${route}follow=1&key=${server.key}`);
  const times: number[] = [];
  for (let sample = 0; sample <= SAMPLES; sample++) {
    await sleep(sample * PAUSE_STEP_MS);
    const text = `sample-${sample}-of-${SAMPLES}`;
    const start = performance.now();
    await recorder.session(sessionOf(text)).message({ role: 'user', content: text });
    await page.waitForFunction((shown) => document.body.textContent?.includes(shown), text);
    // The first also waits for the page to load.
    if (sample > 0) times.push(performance.now() - start);
  }
  await page.close();
  return spread(times);
}

try {
  await recorder.session('live').message({ role: 'user', content: 'Hello' });
  await recorder.flush();
  printTable(
    'Follow: from the record call to the page',
    ['What', 'ms'],
    [
      ['An event of the open session', await delays('session=live&', () => 'live')],
      ['A new session in the list', await delays('', (text) => text)],
    ],
  );
} finally {
  await recorder.close();
  await Promise.all([browser.close(), server.stop()]);
}
