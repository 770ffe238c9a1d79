// Node strips no types under node_modules, so the package ships compiled JavaScript.
// Type declarations are slow to write, so those of the last run are kept unless --types is given.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { compileBrowserFiles } from './compile/browser.js';
import { compileDeclarations } from './compile/declarations.js';
import { filesUnder, hashOfFiles } from './compile/files.js';
import { compileProgram } from './compile/program.js';
import { compileTheme } from './compile/theme.js';

const { values } = parseArgs({ options: { types: { type: 'boolean' } } });
process.chdir(fileURLToPath(new URL('..', import.meta.url)));
mkdirSync('dist', { recursive: true });
const writesTypes = values.types || !existsSync('dist/index.d.ts');
for (const path of filesUnder('dist')) {
  const isKept = path.endsWith('.d.ts') ? !writesTypes : /^dist\/theme\/(?!browser\/)/.test(path);
  if (!isKept) rmSync(path);
}

const [theme, browser, program] = await Promise.all([
  compileTheme(),
  compileBrowserFiles(),
  compileProgram(),
  writesTypes && compileDeclarations(),
]);
writeFileSync('dist/theme/manifest.json', JSON.stringify(browser));
// Cached results are kept only for the code that made them.
writeFileSync(
  'dist/fingerprint.txt',
  hashOfFiles([...program, ...theme, ...filesUnder('dist/theme/browser')]),
);
