import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './conda.js';
import { isWindows, say, succeeds } from './programs.js';

/** The rules about plugins say what this version does. */
const VERSION = '2.1.358';

/** The path of Claude Code, installed from npm into the cache on first use. Undefined when that fails. */
export function findClaudeCode() {
  if (process.env.SKILLSITE_CLAUDE_CODE) return process.env.SKILLSITE_CLAUDE_CODE;
  const name = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;
  const prefix = cacheFolder(`claude-code-${VERSION}`);
  const path = join(prefix, 'node_modules', name, isWindows ? 'claude.exe' : 'claude');
  const env = { ...process.env, HOME: prefix, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
  const starts = () => succeeds(path, ['--version'], { stdio: 'ignore', env });
  if (starts()) return path;

  say(`Installing Claude Code ${VERSION} from npm into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  mkdirSync(prefix, { recursive: true });
  const args = [
    'install',
    '--prefix',
    '.',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    `${name}@${VERSION}`,
  ];
  return succeeds('npm', args, { cwd: prefix }) && starts() ? path : undefined;
}
