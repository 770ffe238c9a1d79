import { findChromium } from './chromium.js';
import { findClaudeCode } from './claude-code.js';
import { fromCondaForge } from './conda.js';
import { findNode20 } from './node.js';
import { findOnPath, putFirstOnPath, say, scriptOf, succeeds } from './programs.js';
import { runStaticChecks } from './static-checks.js';

/** @param {string[]} args */
function compile(...args) {
  if (!succeeds('node', ['scripts/compile.js', ...args])) throw new Error('The package did not compile.');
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

  // Not put on PATH, where its Python and OpenSSL would hide the system's.
  const preCommit =
    process.env.SKILLSITE_PRE_COMMIT ??
    findOnPath('pre-commit') ??
    fromCondaForge({ program: 'pre-commit', spec: 'pre-commit', folder: 'pre-commit' });
  if (preCommit) process.env.SKILLSITE_PRE_COMMIT = preCommit;
  else say('The hook tests need pre-commit. Install it, or micromamba so that it can be fetched.');

  const claudeCode = findClaudeCode();
  if (claudeCode) process.env.SKILLSITE_CLAUDE_CODE = claudeCode;
  else say('The plugin tests need Claude Code, which npm did not install. Set SKILLSITE_CLAUDE_CODE to one.');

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

/** @param {string[]} args */
function vitest(args) {
  say('\n> vitest');
  return succeeds('node', [scriptOf('vitest'), 'run', ...args]);
}

/** @param {string[]} args for Vitest. With any, the other checks are left out. */
async function test(args) {
  provideForTests();
  compile('--types');
  const failed = args.length === 0 ? await runStaticChecks() : [];
  if (!vitest(args)) failed.push('vitest');
  if (failed.length > 0) throw new Error(`These checks failed: ${failed.join(', ')}.`);
}

/** @param {string[]} args for Vitest */
function testQuick(args) {
  compile();
  if (!vitest(['--project=quick', ...args])) throw new Error('The quick tests failed.');
  say('Only the quick tests ran. "npm test" adds the slow ones, the linter and the type checker.');
}

/** @param {string[]} args */
function bench(args) {
  compile();
  if (!succeeds('node', ['scripts/bench.js', ...args])) process.exitCode = 1;
}

export const tasks = new Map(Object.entries({ build, test, 'test:quick': testQuick, bench }));
