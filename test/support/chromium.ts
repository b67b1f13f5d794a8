// Finds and starts Chromium, for the tests and the benchmarks.
import { type Browser, chromium } from 'playwright-core';
import { findBrowser } from './find-browser.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

export function launchChromium(): Promise<Browser> {
  const executablePath = findBrowser('Chromium', NAMES);
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
