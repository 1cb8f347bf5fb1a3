import puppeteer from 'puppeteer-core';
import { expect, it, onTestFinished } from 'vitest';
import { describeConsole, eventually } from '../../support/console.js';
import { findProgram, hasProgram } from '../../support/programs.js';

const executablePath =
  process.env.FIREFOX_PATH ??
  findProgram(['firefox-esr', 'firefox'], ['/Applications/Firefox.app/Contents/MacOS/firefox']);
const NO_FIREFOX = 'Firefox was not found. Install it, or set FIREFOX_PATH.';

// Playwright drives only its own build of Firefox. Puppeteer drives any, over WebDriver BiDi.
describeConsole('the console in Firefox', (app) => {
  it.skipIf(!hasProgram(executablePath, NO_FIREFOX, 'Firefox'))(
    'lists, replays and opens a request in Firefox',
    { timeout: 120_000 },
    async () => {
      const { server } = app;
      await app.seedAgent();
      const browser = await puppeteer.launch({
        browser: 'firefox',
        executablePath,
        timeout: 90_000,
      });
      onTestFinished(() => browser.close());
      const [page] = await browser.pages();
      const faults = [];
      page.on('pageerror', (error) => faults.push(String(error)));
      const shown = () => eventually(() => page.evaluate('document.body.innerText'));

      await page.setViewport({ width: 1360, height: 860 });
      await page.goto(`${server.url}/#/replay?q=agent&key=${server.key}`);
      await page.locator('.row-link').click();
      await page.locator('.conversation .entry').wait();
      await page.keyboard.press('End');
      await shown().toMatch(/scanner offline.*It is in Oslo/s);
      await page.locator('.conversation .image button').click();
      await eventually(() => page.evaluate('document.querySelector("img")?.naturalWidth')).toBe(1);
      await page.locator('.conversation [aria-current] [title=Request]').click();
      await shown().toMatch(/System prompt\s+1 changed/);
      expect(faults).toEqual([]);
    },
  );
});
