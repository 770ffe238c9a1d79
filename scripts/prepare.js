// Compiles the package when npm packs it, or installs it from a git URL.
import { copyFileSync, existsSync, lstatSync, mkdirSync, realpathSync, rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isWindows, succeeds } from './launch/programs.js';

const project = realpathSync(fileURLToPath(new URL('..', import.meta.url)));

/**
 * @param {string} folder
 * @param {string} which
 */
function installLocked(folder, which) {
  const args = ['ci', '--global=false', '--prefix=.', which, '--ignore-scripts', '--no-audit', '--no-fund'];
  // The outer npm passes its own flags down through the environment.
  const env = { ...process.env, npm_config_include: undefined };
  // On a slow machine the outer npm may still be unpacking into the same folder, which fails an attempt.
  for (let attempt = 0; attempt < 3; attempt++) if (succeeds('npm', args, { cwd: folder, env })) return;
  throw new Error('"npm ci" failed. Its message is above.');
}

/**
 * To prepare a clone, npm runs `npm install` in it. Before npm 12 that inherits `--global`, so it installs no
 * dependencies, and puts a link to the temporary clone in place of the folder that the outer npm is filling.
 * This makes that a folder again, and gives it.
 */
function undoGlobalLink() {
  // npm sets this only while it prepares a clone, so a link that the user asked for stays.
  if (!process.env._PACOTE_NO_PREPARE_) return undefined;
  const folder = join(
    process.env.npm_config_global_prefix ?? '',
    isWindows ? '' : 'lib',
    'node_modules/skillsite',
  );
  if (!existsSync(folder) || !lstatSync(folder).isSymbolicLink() || realpathSync(folder) !== project)
    return undefined;
  unlinkSync(folder);
  mkdirSync(folder, { recursive: true });
  return folder;
}

const emptied = undoGlobalLink();
if (emptied || !existsSync(join(project, 'node_modules/typescript'))) installLocked(project, '--include=dev');
if (!succeeds(process.execPath, [join(project, 'scripts/compile.js'), '--types'])) process.exit(1);
if (emptied) {
  // The dependencies that the outer npm had unpacked there went with the folder.
  const manifests = ['package.json', 'package-lock.json'];
  for (const name of manifests) copyFileSync(join(project, name), join(emptied, name));
  installLocked(emptied, '--omit=dev');
  for (const name of manifests) rmSync(join(emptied, name));
}
