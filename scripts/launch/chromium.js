import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findOnPath, say, scriptOf, succeeds } from './programs.js';

const commands = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const applications = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

function playwrightsOwn() {
  // Playwright refuses to load on an old Node, and this process may be one.
  const script = "require('playwright-core').chromium.executablePath()";
  const path = execFileSync('node', ['--print', script], { encoding: 'utf8' }).trim();
  return existsSync(path) ? path : undefined;
}

function findInstalled() {
  // Ubuntu ships a "chromium-browser" that only tells you to install a snap.
  const starts = (/** @type {string | undefined} */ path) =>
    path && succeeds(path, ['--version'], { stdio: 'ignore' });
  return (
    commands.map(findOnPath).find(starts) ?? applications.find((path) => existsSync(path)) ?? playwrightsOwn()
  );
}

function installFromDebian() {
  if (process.getuid?.() !== 0 || !findOnPath('apt-get')) return undefined;
  say('No Chromium or Chrome found. Installing the "chromium" package with apt-get.');
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  // One unreachable source fails the update, though the others may well serve the package.
  succeeds('apt-get', ['update', '-qq'], { env });
  succeeds('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', 'chromium'], { env });
  return findInstalled();
}

function installFromPlaywright() {
  say("No Chromium or Chrome found. Installing Playwright's Chromium.");
  succeeds('node', [scriptOf('playwright-core'), 'install', '--no-shell', 'chromium']);
  return findInstalled();
}

/** The path of a Chromium or Chrome, installed if need be. */
export function findChromium() {
  const chosen = process.env.SKILLSITE_CHROMIUM;
  if (chosen && !existsSync(chosen)) throw new Error(`SKILLSITE_CHROMIUM names ${chosen}, which is missing.`);
  const path = chosen || (findInstalled() ?? installFromDebian() ?? installFromPlaywright());
  if (!path) throw new Error('Could not install a browser. Set SKILLSITE_CHROMIUM to a Chromium or Chrome.');
  return path;
}
