// Node strips no types under node_modules, so the package ships compiled JavaScript.
// With --types it also writes the type declarations, which only a package for others needs.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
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
for (const name of [...readdirSync('dist').filter((name) => name !== 'theme'), 'theme/browser']) {
  rmSync(`dist/${name}`, { recursive: true, force: true });
}

const [theme, browser, program] = await Promise.all([
  compileTheme(),
  compileBrowserFiles(),
  compileProgram(),
  values.types && compileDeclarations(),
]);
writeFileSync('dist/theme/manifest.json', JSON.stringify(browser));
// Cached results are kept only for the code that made them.
writeFileSync(
  'dist/fingerprint.txt',
  hashOfFiles([...program, ...theme, ...filesUnder('dist/theme/browser')]),
);
