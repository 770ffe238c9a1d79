import { bodyOf } from '../model/document.ts';
import { sha256 } from '../model/hashes.ts';
import type { Library } from '../model/library.ts';
import { isNeverPublished } from '../model/never-published.ts';
import { isScript } from '../model/scripts.ts';
import { maskSecrets } from '../model/secrets.ts';
import type { SkillFile } from '../model/skill.ts';
import { withLf } from '../pins/fingerprint.ts';
import { changedWords } from './changed-words.ts';
import type { Change, FileChange } from './library-diff.ts';

type File = Pick<SkillFile, 'path' | 'location' | 'executable' | 'document' | 'text'>;

/** The files of a skill or a plugin, before or after. */
export interface Side {
  library: Library;
  files?: File[];
}

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\noid sha256:(\w{64})\nsize \d+\n$/;

/** The same before and after a checkout, which may convert line ends and replace a Git LFS pointer with its file. */
export async function contentHash(library: Library, location: string): Promise<string> {
  const bytes = withLf(await library.read(location));
  return LFS_POINTER.exec(new TextDecoder().decode(bytes.subarray(0, 200)))?.[1] ?? sha256(bytes);
}

export async function fileChanges(
  before: Side,
  after: Side,
): Promise<{ files: FileChange[]; scripts: Change[]; told: Set<string> }> {
  const byPath = ({ files }: Side) => new Map(files?.map((file) => [file.path, file]));
  const [earlier, later] = [byPath(before), byPath(after)];

  async function isSame(from: File, to: File): Promise<boolean> {
    if (from.executable !== to.executable) return false;
    if (from.document?.text || to.document?.text) return from.document?.text === to.document?.text;
    if (from.text !== undefined && from.text === to.text) return true;
    const [left, right] = await Promise.all([
      contentHash(before.library, from.location),
      contentHash(after.library, to.location),
    ]);
    return left === right;
  }
  const compared = await Promise.all(
    [...new Set([...earlier.keys(), ...later.keys()])].sort().map(async (path): Promise<FileChange[]> => {
      const [from, to] = [earlier.get(path), later.get(path)];
      if (!from || !to) return [{ path, status: to ? 'added' : 'removed' }];
      return (await isSame(from, to)) ? [] : [{ path, status: 'changed', ...passagesBetween(from, to) }];
    }),
  );

  const moves = await movesBetween(
    { ...before, files: before.files?.filter(({ path }) => !later.has(path)) },
    { ...after, files: after.files?.filter(({ path }) => !earlier.has(path)) },
  );
  const files = compared
    .flat()
    .map((file) => (moves.has(file.path) ? { ...file, movedFrom: moves.get(file.path) } : file));
  const movedAway = new Set(moves.values());
  const runs = (file?: File) => file !== undefined && isScript(file);
  const scripts = files.flatMap(({ path: subject, movedFrom }): Change[] => {
    const ran = runs(earlier.get(movedFrom ?? subject));
    if (!runs(later.get(subject)))
      return ran && !movedAway.has(subject) ? [{ kind: 'script-removed', subject }] : [];
    return ran && movedFrom ? [] : [{ kind: ran ? 'script-changed' : 'script-added', subject }];
  });
  return { files, scripts, told: new Set(after.files?.filter(runs).map(({ path }) => path)) };
}

function passagesBetween(from: File, to: File): Pick<FileChange, 'passages'> {
  const [earlier, later] = [from, to].map(({ path, document, text }) => {
    if (!document || path !== 'SKILL.md') return document?.text ?? text;
    return document.text.slice(0, document.bodyStart).replace(/.+/g, '') + bodyOf(document);
  });
  // A report is posted where more people read it than read the repository.
  if (earlier === undefined || later === undefined || isNeverPublished(to.location)) return {};
  const passages = changedWords(maskSecrets(earlier), maskSecrets(later));
  return passages.length > 0 ? { passages } : {};
}

/** From the path of each new file to that of a removed one with the same content and mode. */
async function movesBetween(gone: Side, come: Side): Promise<Map<string, string>> {
  if (!gone.files?.length || !come.files?.length) return new Map();
  const identify = ({ library, files = [] }: Side) =>
    Promise.all(
      files.map(async ({ path, location, executable }) => ({
        path,
        key: `${executable} ${await contentHash(library, location)}`,
      })),
    );
  const origins = new Map<string, string[]>();
  for (const { key, path } of await identify(gone))
    origins
      .set(key, origins.get(key) ?? [])
      .get(key)
      ?.push(path);
  const moves = new Map<string, string>();
  for (const { key, path } of await identify(come)) {
    const from = origins.get(key)?.shift();
    if (from !== undefined) moves.set(path, from);
  }
  return moves;
}
