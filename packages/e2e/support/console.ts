import { existsSync, readFileSync } from 'node:fs';
import { NexusClient } from '@rainlib/nexus-sdk';
import type { Browser, BrowserContextOptions, Locator, Page, Request } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest';
import { recordAgentSession } from './agent-session.js';
import { chromiumPath, launchChromium, NO_CHROMIUM } from './chromium.js';
import { canStartNginx, startNginx } from './nginx.js';
import { canStartCluster, startCluster } from './postgres.js';
import { hasProgram } from './programs.js';
import { type Seed, type SeedScope, seedSession } from './seed-session.js';
import { startServer, type TestServer } from './server.js';

/** As in `timeouts`: a busy machine must fail no test. */
const WAIT_MS = 20_000;

const WINDOW = { width: 1360, height: 860 };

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
  /** Loads the page anew, with no key kept. Otherwise a link starts the loaded console afresh. */
  isNew?: boolean;
  /** Gives the test a window of its own, which it needs to change the clock. */
  context?: BrowserContextOptions;
  /** Runs before the page loads. */
  prepare?(page: Page): Promise<unknown>;
}

export interface SuiteOptions {
  /** On PostgreSQL, and behind nginx at a path prefix. */
  deployed?: boolean;
  /** For a suite that lists everything. The others of its server share an environment. */
  environment?: string;
}

export interface Fixture {
  /** Its key, and the keys that it makes, are of the suite's own environment. */
  server: TestServer;
  environment: string;
  /** Where a browser finds the console. */
  base: string;
  client: NexusClient;
  seed(sessionId: string, seeds: readonly Seed[], scope?: SeedScope): Promise<string[]>;
  /** Records the session `agent`, unless another suite has. */
  seedAgent(): Promise<void>;
  open(tab: string, params?: Record<string, string>, options?: OpenOptions): Promise<Tab>;
}

/** Waits for the text of an element: `await text(tab.position).toBe('2 / 9')`. */
export const text = (locator: Locator) => eventually(() => locator.innerText());

export const eventually = <Value>(read: () => Value) =>
  expect.poll(read, { timeout: WAIT_MS, interval: 50 });

/** Presses a button that saves a file, and gives the file's text. */
export async function download({ page, button }: Tab, label = 'Download'): Promise<string> {
  const saved = page.waitForEvent('download');
  await button(label).click();
  return readFileSync(await (await saved).path(), 'utf8');
}

/** Waits until an element is within the window, and not scrolled out of its pane. */
export function expectInView(locator: Locator): Promise<void> {
  const isInView = (element: Element) =>
    new Promise((resolve) => {
      new IntersectionObserver(([entry]) => resolve(entry?.isIntersecting)).observe(element);
    });
  return eventually(() => locator.evaluate(isInView)).toBe(true);
}

/** Starting a browser or a server costs more than most tests, so the suites of a file share them. */
const running = new Map<string, Promise<unknown>>();
const stops: (() => Promise<unknown>)[] = [];

function once<Value>(name: string, start: () => Promise<Value>): Promise<Value> {
  if (!running.has(name)) running.set(name, start());
  return running.get(name) as Promise<Value>;
}

function stoppedLater<Value extends { stop(): Promise<unknown> }>(started: Value): Value {
  stops.unshift(() => started.stop());
  return started;
}

afterAll(async () => {
  for (const stop of stops) await stop();
});

async function deploy(isDeployed: boolean): Promise<{ server: TestServer; base: string }> {
  if (!existsSync(new URL('../../nexus-console/dist', import.meta.url))) {
    throw new Error('The console is not built. Run `pnpm build`.');
  }
  const cluster = isDeployed ? stoppedLater(await startCluster()) : undefined;
  const server = stoppedLater(await startServer({ database: cluster?.url }));
  const proxy = isDeployed ? stoppedLater(await startNginx(server.url)) : undefined;
  return { server, base: proxy?.url ?? `${server.url}/` };
}

const newPage = async (browser: Browser, options?: BrowserContextOptions) =>
  (await browser.newContext({ viewport: WINDOW, ...options })).newPage();

function stopListening(page: Page): void {
  for (const type of ['pageerror', 'console', 'request']) page.removeAllListeners(type);
}

async function openBrowser(): Promise<[Browser, Page]> {
  const browser = await launchChromium();
  stops.unshift(() => browser.close());
  return [browser, await newPage(browser, { permissions: ['clipboard-read', 'clipboard-write'] })];
}

/**
 * A suite with a real server and a real Chromium. After each test it checks that the console sent
 * only reads, only to its own base URL, and raised no script error or Content-Security-Policy report.
 */
function describeSuite(
  name: string,
  { deployed = false, environment = 'default' }: SuiteOptions,
  define: (fixture: Fixture) => void,
): void {
  const skip = !hasProgram(chromiumPath, NO_CHROMIUM, name);
  const part = `the deployment of ${name}`;
  const isDeployed = deployed && canStartCluster(part) && canStartNginx(part);

  describe.skipIf(skip)(name, () => {
    let browser: Browser;
    /** Tests with no `context` take turns in it. */
    let shared: Page;
    const faults: string[] = [];
    const fixture = {
      environment,
      seed: (...args) => seedSession(fixture.client, ...args),
      seedAgent: () =>
        once(`agent ${isDeployed} ${environment}`, () =>
          recordAgentSession(fixture.client, 'agent'),
        ),
      async open(tab, params = {}, options = {}) {
        const { key = fixture.server.key, base = fixture.base } = options;
        const page = options.context ? await newPage(browser, options.context) : shared;
        if (page.url() !== 'about:blank' && (options.isNew || !page.url().startsWith(`${base}#`))) {
          await page.evaluate('sessionStorage.clear()');
          await page.goto('about:blank');
        }
        stopListening(page);
        const requests: Request[] = [];
        page.setDefaultTimeout(WAIT_MS);
        page.on('pageerror', (error) => faults.push(String(error)));
        page.on('console', (message) => {
          if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
        });
        page.on('request', (request) => {
          requests.push(request);
          const url = request.url();
          const isRead = request.method() === 'GET' || url.endsWith('/sessions:search');
          const isOwn =
            url.startsWith(base.replace(/\/(index\.html)?$/, '')) || url.startsWith('blob:');
          if (!isRead || !isOwn) faults.push(`${request.method()} ${url}`);
        });
        await options.prepare?.(page);
        await page.goto(
          `${base}#/${tab}?${new URLSearchParams({ ...params, ...(key && { key }) })}`,
        );
        // Finding by role works out the role of every element, at each look.
        const region = (label: string) => page.locator(`section[aria-label=${label}]`);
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
      const [{ server, base }, opened] = await Promise.all([
        once(`deployed ${isDeployed}`, () => deploy(isDeployed)),
        once('browser', openBrowser),
      ]);
      [browser, shared] = opened;
      const key = environment === 'default' ? server.key : await server.createKey({ environment });
      fixture.server = {
        ...server,
        key,
        createKey: (options) => server.createKey({ environment, ...options }),
        run: (args, more) =>
          server.run(args, { ...more, env: { NEXUS_API_KEY: key, ...more?.env } }),
      };
      fixture.base = base;
      fixture.client = new NexusClient({ baseUrl: server.url, apiKey: key });
    });
    afterEach(async () => {
      const others = browser.contexts().filter((context) => context !== shared.context());
      await Promise.all(others.map((context) => context.close()));
      await shared.unrouteAll({ behavior: 'ignoreErrors' });
      await shared.setViewportSize(WINDOW);
      stopListening(shared);
      expect(faults.splice(0)).toEqual([]);
    });
    define(fixture);
  });
}

export function describeConsole(name: string, define: (fixture: Fixture) => void): void {
  describeSuite(name, {}, define);
}

/** Gives a `describeConsole` with other options. */
export function describeConsoleWith(options: SuiteOptions): typeof describeConsole {
  return (name, define) => describeSuite(name, options, define);
}
