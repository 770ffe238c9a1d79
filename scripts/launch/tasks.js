import { findChromium } from './chromium.js';
import { fromCondaForge } from './conda.js';
import { findNode20 } from './node.js';
import { findOnPath, putFirstOnPath, say, scriptOf, succeeds } from './programs.js';

function compile() {
  if (!succeeds('node', ['scripts/compile.js', '--types'])) throw new Error('The package did not compile.');
}

/** A missing program fails only the tests that need it, so the rest still run. */
function provideForTests() {
  process.env.SKILLSITE_CHROMIUM = findChromium();
  say(`Browser tests use ${process.env.SKILLSITE_CHROMIUM}`);

  if (!findOnPath('actionlint')) {
    const actionlint = fromCondaForge({ program: 'actionlint', spec: 'actionlint', folder: 'actionlint' });
    if (actionlint) putFirstOnPath(actionlint);
    else say('The workflow tests need actionlint. Install it, or micromamba so that it can be fetched.');
  }

  const node20 = findNode20();
  if (node20) process.env.SKILLSITE_NODE_20 = node20;
  else say('The install tests need Node 20. Set SKILLSITE_NODE_20 to one, or install micromamba.');
}

/** @param {string[]} args for `astro build` */
function build(args) {
  compile();
  if (!succeeds('node', [scriptOf('astro'), 'build', ...args])) throw new Error('The site was not built.');
  say('\nThe site is in _site/. To view it, run: npm run preview');
}

/** @param {string[]} args for Vitest. With any, the other checks are left out. */
function test(args) {
  provideForTests();
  compile();
  const staticChecks = {
    prettier: [scriptOf('prettier'), '--check', '.'],
    eslint: [scriptOf('eslint'), '--max-warnings=0'],
    tsc: [scriptOf('typescript', { command: 'tsc' })],
    'astro check': [scriptOf('@astrojs/check', { command: 'astro-check' }), '--root', 'src/theme'],
    publint: [scriptOf('publint'), '--strict'],
  };
  const checks = { ...(args.length === 0 && staticChecks), vitest: [scriptOf('vitest'), 'run', ...args] };

  const failed = [];
  for (const [name, command] of Object.entries(checks)) {
    say(`\n> ${name}`);
    if (!succeeds('node', command)) failed.push(name);
  }
  if (failed.length > 0) throw new Error(`These checks failed: ${failed.join(', ')}.`);
}

/** @param {string[]} args */
function bench(args) {
  compile();
  if (!succeeds('node', ['scripts/bench.js', ...args])) process.exitCode = 1;
}

export const tasks = new Map(Object.entries({ build, test, bench }));
