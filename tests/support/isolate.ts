import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives this process its own temporary folder and cache, and none of the user's git or CI settings. Returns the clean-up. */
export function isolate() {
  const outer = tmpdir();
  const scratch = realpathSync(mkdtempSync(join(outer, 'skillsite-test-')));
  for (const name of Object.keys(process.env)) {
    if (
      /^(GITHUB_|GIT_|(FORCE_COLOR|CLAUDE_CONFIG_DIR|(CODEX|COPILOT|GEMINI_CLI|XDG_STATE)_HOME)$)/.test(name)
    )
      Reflect.deleteProperty(process.env, name);
  }
  Object.assign(process.env, {
    TMPDIR: scratch,
    XDG_CACHE_HOME: join(scratch, 'cache'),
    GIT_CONFIG_GLOBAL: join(scratch, 'gitconfig'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 'Test',
    GIT_AUTHOR_EMAIL: 'test@example.com',
    GIT_COMMITTER_NAME: 'Test',
    GIT_COMMITTER_EMAIL: 'test@example.com',
    DO_NOT_TRACK: '1',
    DISABLE_TELEMETRY: '1',
    ASTRO_TELEMETRY_DISABLED: '1',
  });
  return () => {
    process.env.TMPDIR = outer;
    rmSync(scratch, { recursive: true, force: true });
  };
}
