import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';

const NO_BROWSER =
  'A browser test belongs in tests/browser, or in a *.slow.test.ts. Run it with "npm test", or set SKILLSITE_CHROMIUM.';

/**
 * Runs a browser for the test file, and gives a function that opens a page in it.
 * A test fails if its page throws, breaks the security policy or asks anything of another host.
 */
export function useBrowser() {
  let browser;
  const faults = [];
  beforeAll(async () => {
    const executablePath = process.env.SKILLSITE_CHROMIUM;
    if (!executablePath) throw new Error(NO_BROWSER);
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser?.close());
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });

  return async (url, options = {}) => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    // A busy runner can take long over one step.
    context.setDefaultTimeout(60_000);
    const requests = [];
    await context.route('**/*', (route) => {
      const address = route.request().url();
      requests.push(address);
      if (address.startsWith(`${new URL(url).origin}/`)) return route.continue();
      faults.push(`Asked for ${address}`);
      return route.abort();
    });
    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()),
    );
    await page.goto(url);
    return Object.assign(page, { asked: requests });
  };
}
