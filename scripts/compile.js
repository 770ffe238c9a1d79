// Node strips no types under node_modules, so the package ships compiled JavaScript.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compileBrowserFiles } from './compile/browser.js';
import { compileTheme } from './compile/theme.js';

async function compileTypeScript() {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const [status] = await once(
    spawn(process.execPath, [tsc, '-p', 'tsconfig.build.json'], { stdio: 'inherit' }),
    'exit',
  );
  if (status !== 0) throw new Error('TypeScript did not compile.');
}

/** Build caches are kept only for the source that made them. */
function fingerprint() {
  const files = readdirSync('src', { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const hash = createHash('sha256');
  for (const path of files.map((file) => join(file.parentPath, file.name)).sort())
    hash.update(readFileSync(path));
  return hash.digest('hex');
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
const [browser] = await Promise.all([compileBrowserFiles(), compileTypeScript(), compileTheme()]);
writeFileSync('dist/theme/manifest.json', JSON.stringify(browser));
writeFileSync('dist/fingerprint.txt', fingerprint());
chmodSync('dist/cli/main.js', 0o755);
