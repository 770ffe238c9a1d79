import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git, repositoryRoot } from './command.ts';
import { makeFolder, symlink, writeFiles } from './folders.ts';

/**
 * This repository as it stands, committed in a new folder that borrows its node_modules.
 * Compiling there leaves alone the dist/ that other tests are running.
 */
export function copyRepository() {
  const copy = makeFolder({}, 'skillsite');
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  // Tests run without the user's git settings, where a checkout owned by someone else is marked safe.
  const paths = git(repositoryRoot, '-c', 'safe.directory=*', ...listing).split('\0');
  for (const path of paths.filter((path) => path && existsSync(join(repositoryRoot, path)))) {
    cpSync(join(repositoryRoot, path), join(copy, path));
  }
  commitAll(copy);
  // The slowest step of compiling is then skipped here. An install from git starts without it.
  cpSync(join(repositoryRoot, 'dist/theme'), join(copy, 'dist/theme'), { recursive: true });
  return writeFiles(copy, { node_modules: symlink(join(repositoryRoot, 'node_modules')) });
}
