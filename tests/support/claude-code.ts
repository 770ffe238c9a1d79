// The real Claude Code, offline. Only its plugin commands are run, which start no hook and no server.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from './folders.ts';

/** A client with a home of its own. Use it only in a slow test. */
export function claudeCode({ home = makeFolder({}, 'home'), cwd = home } = {}) {
  const program = process.env.SKILLSITE_CLAUDE_CODE;
  if (!program) throw new Error('Run this through "npm test", or set SKILLSITE_CLAUDE_CODE to Claude Code.');
  // Nothing else is passed on, so that the user's own login and settings stay out of reach.
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_TELEMETRY: '1',
  };

  /** Runs `claude plugin …`, and gives `{ status, stdout, stderr }`. */
  const plugin = (...args) =>
    new Promise((resolve) => {
      execFile(program, ['plugin', ...args], { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
        resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
      ).stdin.end();
    });

  /** Adds the marketplace in a local folder and installs its plugins. Gives each one's errors, by name. */
  async function install(folder, names) {
    // A bare name that no marketplace has would be looked up on the network.
    const listed = () => JSON.parse(readFileSync(join(folder, '.claude-plugin/marketplace.json'), 'utf8'));
    const added = await plugin('marketplace', 'add', folder);
    const errors = {};
    for (const name of names ?? listed().plugins.map((entry) => entry.name)) {
      const { status, stdout, stderr } = added.status
        ? added
        : await plugin('install', `${name}@${listed().name}`);
      errors[name] = status ? [stderr || stdout] : [];
    }
    if (added.status) return errors;
    for (const { id, errors: found = [] } of JSON.parse((await plugin('list', '--json')).stdout))
      errors[id.slice(0, id.lastIndexOf('@'))]?.push(...found);
    return errors;
  }

  /** The names of what an installed plugin gives, such as `{ Skills: […], Hooks: […] }`. Commands count as skills. */
  async function parts(name) {
    const { stdout } = await plugin('details', name);
    const rows = [...stdout.matchAll(/^ {2}(\w[\w ]*) \(\d+\)(?: {2}(.*?))?(?: {2}\(.*)?$/gm)];
    return Object.fromEntries(rows.map(([, kind, names]) => [kind, names?.split(', ').sort() ?? []]));
  }

  return { home, plugin, install, parts };
}
