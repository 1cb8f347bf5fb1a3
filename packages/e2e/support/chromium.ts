import { type Browser, chromium } from 'playwright-core';
import { findProgram } from './programs.js';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_APPS = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

export const NO_CHROMIUM = 'Chromium was not found. Install it, or set CHROMIUM_PATH.';

export const chromiumPath: string | undefined =
  process.env.CHROMIUM_PATH ?? findProgram(COMMANDS, MAC_APPS);

export async function launchChromium(): Promise<Browser> {
  if (!chromiumPath) throw new Error(NO_CHROMIUM);
  return chromium.launch({
    executablePath: chromiumPath,
    args: ['--disable-gpu', '--disable-quic'],
  });
}
