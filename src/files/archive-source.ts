import { messageOf, SkillsiteError } from '../model/errors.ts';
import { checkTotals, type ArchiveEntry } from './archive-entry.ts';
import type { FileSource } from './file-source.ts';
import { memorySource } from './memory-source.ts';
import type { Files } from '../model/memory-files.ts';
import { readTar } from './read-tar.ts';
import { readZip } from './read-zip.ts';
import { isSafePath } from './safe-path.ts';

/** What macOS adds to an archive to carry extended attributes, and a repository's own files. */
const NOT_CONTENT = /(^|\/)(__MACOSX\/|\._|\.git(\/|$))/;

const plain = (path: string) => path.replace(/^(\.\/)+/, '');

/** The files of a tar.gz or zip, in memory. A lone folder that wraps them gives the name and is dropped. */
export async function archiveSource(label: string, archive: Buffer): Promise<FileSource> {
  try {
    const entries = archive.toString('latin1', 0, 2) === 'PK' ? await readZip(archive) : readTar(archive);
    const named = entries.map((entry) => ({ ...entry, path: plain(entry.path) }));
    return { ...sourceOf(named.filter(({ path }) => !NOT_CONTENT.test(path))), label };
  } catch (error) {
    throw new SkillsiteError(
      `${label} is refused: ${messageOf(error)}.`,
      'Ask its publisher for a sound archive, or take the skills from git.',
    );
  }
}

function sourceOf(entries: ArchiveEntry[]): FileSource {
  const top = entries[0]?.path.split('/')[0] ?? '';
  const isWrapped = top !== 'skills' && entries.every(({ path }) => path.startsWith(`${top}/`));
  const unwrap = (path: string) => (isWrapped ? path.slice(top.length + 1) : path);
  const files: Files = new Map();
  const links = new Map<string, string>();
  let total = 0;
  for (const entry of entries) {
    if (!isSafePath(entry.path)) throw new Error(`the path ${JSON.stringify(entry.path)} leads out of it`);
    const path = unwrap(entry.path);
    if (files.has(path) || links.has(path)) throw new Error(`it holds ${entry.path} twice`);
    if (entry.kind === 'link') {
      links.set(path, entry.target);
      continue;
    }
    const file = entry.kind === 'file' ? entry : files.get(unwrap(plain(entry.target)));
    if (!file) throw new Error(`the link ${entry.path} leads out of it`);
    files.set(path, { bytes: file.bytes, executable: file.executable });
    checkTotals(0, (total += file.bytes.length));
  }
  return memorySource(isWrapped ? top : '', files, links);
}
