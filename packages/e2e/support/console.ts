import { existsSync } from 'node:fs';
import { NexusClient } from '@rainlib/nexus-sdk';
import type { Browser, BrowserContextOptions, Locator, Page, Request } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest';
import { chromiumPath, launchChromium, NO_CHROMIUM } from './chromium.js';
import { type Seed, type SeedScope, seedSession } from './seed-session.js';
import { startServer, type TestServer } from './server.js';

/** As in `timeouts`: a busy machine must fail no test. */
const WAIT_MS = 20_000;

export interface Tab {
  page: Page;
  requests: Request[];
  timeline: Locator;
  conversation: Locator;
  inspector: Locator;
  /** The position as the controls show it, such as `2 / 9`. */
  position: Locator;
  button(name: string): Locator;
}

export interface OpenOptions {
  /** Null opens the console without one. */
  key?: string | null;
  base?: string;
  context?: BrowserContextOptions;
  /** Runs before the page loads. */
  prepare?(page: Page): Promise<unknown>;
}

export interface Fixture {
  server: TestServer;
  client: NexusClient;
  seed(sessionId: string, seeds: readonly Seed[], scope?: SeedScope): Promise<string[]>;
  open(tab: string, params?: Record<string, string>, options?: OpenOptions): Promise<Tab>;
}

/** Waits for the text of an element: `await text(tab.position).toBe('2 / 9')`. */
export const text = (locator: Locator) => eventually(() => locator.innerText());

export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: WAIT_MS });

/**
 * A suite with a real server and a real Chromium. After each test it checks that the console sent
 * only GET, only to its own base URL, and raised no script error or Content-Security-Policy report.
 */
export function describeConsole(name: string, define: (fixture: Fixture) => void): void {
  const skip = !chromiumPath && !process.env.CI;
  if (skip) console.warn(`Skipping "${name}". ${NO_CHROMIUM}`);

  describe.skipIf(skip)(name, () => {
    let browser: Browser;
    const faults: string[] = [];
    const fixture = {
      seed: (...args) => seedSession(fixture.client, ...args),
      async open(tab, params = {}, options = {}) {
        const { key = fixture.server.key, base = `${fixture.server.url}/` } = options;
        const viewport = { width: 1360, height: 860 };
        const page = await (await browser.newContext({ viewport, ...options.context })).newPage();
        const requests: Request[] = [];
        page.setDefaultTimeout(WAIT_MS);
        page.on('pageerror', (error) => faults.push(String(error)));
        page.on('console', (message) => {
          if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
        });
        page.on('request', (request) => {
          requests.push(request);
          const line = `${request.method()} ${request.url()}`;
          if (!line.startsWith(`GET ${base.replace(/\/$/, '')}`)) faults.push(line);
        });
        await options.prepare?.(page);
        await page.goto(
          `${base}#/${tab}?${new URLSearchParams({ ...params, ...(key && { key }) })}`,
        );
        const region = (label: string) => page.getByRole('region', { name: label });
        return {
          page,
          requests,
          timeline: region('Timeline'),
          conversation: region('Conversation'),
          inspector: region('Inspector'),
          position: region('Playback').getByRole('status'),
          button: (label) => page.getByRole('button', { name: label, exact: true }),
        };
      },
    } as Fixture;

    beforeAll(async () => {
      if (!existsSync(new URL('../../nexus-console/dist', import.meta.url))) {
        throw new Error('The console is not built. Run `pnpm build`.');
      }
      [fixture.server, browser] = await Promise.all([startServer(), launchChromium()]);
      fixture.client = new NexusClient({ baseUrl: fixture.server.url, apiKey: fixture.server.key });
    });
    afterEach(async () => {
      await Promise.all(browser.contexts().map((context) => context.close()));
      expect(faults.splice(0)).toEqual([]);
    });
    afterAll(() => Promise.all([browser?.close(), fixture.server?.stop()]));
    define(fixture);
  });
}
