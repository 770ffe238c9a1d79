import { commitSource } from '../../files/commit-source.ts';
import type { FileSource } from '../../files/file-source.ts';
import { applyPatch } from '../../git/patches.ts';
import { oncePer } from '../../model/lazy.ts';
import type { Files } from '../../model/memory-files.ts';
import { fingerprint, sameContent, withCrlf, withLf } from '../../pins/fingerprint.ts';
import { sha256 } from '../../model/hashes.ts';
import { isWithin } from '../../model/paths.ts';
import { patchFile, skillFolder, UPSTREAM_FOLDER } from '../../pins/layout.ts';
import type { LockedFile, LockedSkill } from '../../pins/lock.ts';
import { normalised } from '../patch/patches.ts';
import type { Workspace } from '../workspace.ts';

const lastCommitOf = oncePer(({ root }: Workspace) =>
  commitSource(root, 'HEAD', { only: (path) => isWithin(UPSTREAM_FOLDER, path), offline: true }).catch(
    () => undefined,
  ),
);

/** The bytes that the lock describes, if `candidate` is they with whichever line ends. */
function restored(candidate: Uint8Array | undefined, file: LockedFile): Uint8Array | undefined {
  if (!candidate || !sameContent(fingerprint(file.path, { bytes: candidate, executable: false }), file))
    return undefined;
  if (!file.sha256Lf) return withLf(candidate);
  return [candidate, withCrlf(candidate)].find((bytes) => sha256(bytes) === file.sha256);
}

/** Vendored files are committed, so one that was edited or deleted is most often still in the library's last commit. */
async function findLocally(
  workspace: Workspace,
  location: string,
  file: LockedFile,
): Promise<Uint8Array | undefined> {
  const from = async (source?: FileSource) =>
    restored(source?.files.has(location) ? await source.read(location) : undefined, file);
  return (await from(workspace.library)) ?? from(await lastCommitOf(workspace));
}

/** The locked files of `folder`, without the network; undefined unless every one is found. */
export async function localFiles(
  workspace: Workspace,
  folder: string,
  locked: LockedFile[],
  spare?: Files,
): Promise<Files | undefined> {
  const files: Files = new Map();
  await Promise.all(
    locked.map(async (file) => {
      const bytes =
        restored(spare?.get(file.path)?.bytes, file) ??
        (await findLocally(workspace, `${folder}/${file.path}`, file));
      if (bytes) files.set(file.path, { bytes, executable: file.mode === '755' });
    }),
  );
  return files.size === locked.length ? files : undefined;
}

/** The patch that the lock records. */
export async function localPatch(
  workspace: Workspace,
  slug: string,
  { name, patch }: LockedSkill,
): Promise<Uint8Array | undefined> {
  const path = patchFile(slug, name);
  return patch && findLocally(workspace, path, { path, mode: '644', sha256: patch.sha256 });
}

/** The skill as it was fetched, without the network: its patch is run backwards. */
export async function localOriginal(
  workspace: Workspace,
  slug: string,
  skill: LockedSkill,
): Promise<Files | undefined> {
  const folder = skillFolder(slug, skill.name);
  const patch = await localPatch(workspace, slug, skill);
  const patched = patch && (await localFiles(workspace, folder, skill.patch?.files ?? []));
  const unpatched =
    patched && (await applyPatch(workspace.scratch, normalised(patched), patch, ['--reverse']));
  return localFiles(workspace, folder, skill.files, unpatched instanceof Map ? unpatched : undefined);
}
