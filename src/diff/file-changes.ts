import { scriptsOf } from '../model/scripts.ts';
import type { Library } from '../model/library.ts';
import type { Skill, SkillFile } from '../model/skill.ts';
import { withLf } from '../pins/fingerprint.ts';
import { sha256 } from '../model/hashes.ts';
import type { Change, FileChange } from './library-diff.ts';

export interface Side {
  library: Library;
  skill?: Skill;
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
): Promise<{ files: FileChange[]; scripts: Change[] }> {
  const byPath = ({ skill }: Side) => new Map(skill?.files.map((file) => [file.path, file]));
  const [earlier, later] = [byPath(before), byPath(after)];

  async function isSame(from: SkillFile, to: SkillFile): Promise<boolean> {
    if (from.executable !== to.executable && process.platform !== 'win32') return false;
    if (from.document?.text || to.document?.text) return from.document?.text === to.document?.text;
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
      return (await isSame(from, to)) ? [] : [{ path, status: 'changed' }];
    }),
  );

  const files = compared.flat();
  const [ran, runs] = [runnable(before), runnable(after)];
  const scripts = files.flatMap(({ path: subject }): Change[] => {
    if (runs.has(subject)) return [{ kind: ran.has(subject) ? 'script-changed' : 'script-added', subject }];
    return ran.has(subject) ? [{ kind: 'script-removed', subject }] : [];
  });
  return { files, scripts };
}

function runnable({ skill }: Side): Set<string> {
  return new Set(skill && scriptsOf(skill).map(({ path }) => path));
}
