import { type Browser, chromium } from 'playwright-core';
import { findProgram } from './programs.js';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_APPS = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

/** This list takes the place of Playwright's own, so it begins with those of them that tests need. */
const UNUSED_FEATURES = [
  ...[
    'DestroyProfileOnBrowserClose',
    'HttpsUpgrades',
    'PaintHolding',
    'LensOverlay',
    'MediaRouter',
  ],
  ...['OptimizationHints', 'NetworkTimeServiceQuerying', 'AimEnabled', 'PreconnectToSearch'],
  // Even a window that nobody sees would start processes for its own controls, and for a next page.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'InitialWebUI', 'WebUIReloadButton'],
  ...['PreloadTopChromeWebUI', 'SpareRendererForSitePerProcess'],
];

const FLAGS = [
  '--disable-gpu',
  '--disable-software-rasterizer',
  '--in-process-gpu',
  '--disable-smooth-scrolling',
  '--disable-quic',
  `--disable-features=${UNUSED_FEATURES}`,
];

export const NO_CHROMIUM = 'Chromium was not found. Install it, or set CHROMIUM_PATH.';

export const chromiumPath: string | undefined =
  process.env.CHROMIUM_PATH ?? findProgram(COMMANDS, MAC_APPS);

export async function launchChromium(): Promise<Browser> {
  if (!chromiumPath) throw new Error(NO_CHROMIUM);
  return chromium.launch({ executablePath: chromiumPath, args: FLAGS });
}
