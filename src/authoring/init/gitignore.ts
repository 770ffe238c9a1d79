import { appendFileSync, existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rulesUnder } from '../../git/ignore-files.ts';
import { SkillsiteError } from '../../model/errors.ts';

/** Adds each of the `folders` to the library's `.gitignore`, unless that already has it. Gives the lines that it added. */
export function ignoreFolders(library: string, folders: string[]): string[] {
  const file = join(library, '.gitignore');
  const isIgnored = rulesUnder(library);
  const lines = folders.filter((folder) => !isIgnored(folder, true)).map((folder) => `/${folder}/`);
  if (lines.length === 0) return [];
  if (lstatSync(file, { throwIfNoEntry: false })?.isFile() === false) {
    throw new SkillsiteError(
      `${file} is a link or a folder, which git does not read.`,
      `Replace it with a file that lists ${lines.join(' and ')}.`,
    );
  }
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const added = text === '' || text.endsWith('\n') ? lines : ['', ...lines];
  appendFileSync(file, added.join(newline) + newline);
  return lines;
}
