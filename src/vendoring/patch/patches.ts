import { applyPatch, diffFiles, mergeText } from '../../git/patches.ts';
import type { Files, MemoryFile } from '../../model/memory-files.ts';
import { isSafePath } from '../../files/safe-path.ts';
import { fingerprints, withCrlf, withLf } from '../../pins/fingerprint.ts';
import { sha256 } from '../../model/hashes.ts';
import type { LockedSkill } from '../../pins/lock.ts';

const sameBytes = (left: Uint8Array, right: Uint8Array) => Buffer.compare(left, right) === 0;

function same(left: MemoryFile | undefined, right: MemoryFile | undefined): boolean {
  return left && right
    ? left.executable === right.executable && sameBytes(left.bytes, right.bytes)
    : left === right;
}

/** Patches are made from, and applied to, text with LF line ends, so a checkout that converts them breaks none. */
export function normalised(files: Files): Files {
  return new Map([...files].map(([path, file]) => [path, { ...file, bytes: withLf(file.bytes) }]));
}

/** Empty when only line ends differ. */
export function makePatch(scratch: string, original: Files, edited: Files): Promise<Uint8Array> {
  return diffFiles(scratch, normalised(original), normalised(edited));
}

/** The patched files, with the line ends of their originals, or the reason why the patch does not fit. */
export async function patchedFiles(
  scratch: string,
  original: Files,
  patch: Uint8Array,
): Promise<Files | string> {
  const files = await applyPatch(scratch, normalised(original), withLf(patch));
  if (typeof files === 'string') return files;
  for (const [path, file] of files) {
    if (!isSafePath(path)) return `the path ${JSON.stringify(path)} is not safe to write`;
    const before = original.get(path)?.bytes;
    if (!before || withLf(before) === before) continue;
    if (sameBytes(withLf(before), file.bytes)) file.bytes = before;
    else if (sameBytes(withCrlf(before), before) && !file.bytes.includes(0))
      file.bytes = withCrlf(file.bytes);
  }
  return files;
}

export function lockedPatch(original: Files, patched: Files, patch: Uint8Array): LockedSkill['patch'] {
  return {
    sha256: sha256(withLf(patch)),
    files: fingerprints(new Map([...patched].filter(([path, file]) => !same(file, original.get(path))))),
    removed: [...original.keys()].filter((path) => !patched.has(path)).sort(),
  };
}

/**
 * Carries our changes to `base` over to `theirs`. A three-way merge, unlike applying the old
 * hunks, survives changes nearby and never lands a hunk in a place that only looks the same.
 * Where the two clash the result follows `theirs`, and `conflicts` has the place.
 */
export async function mergeSkill(
  scratch: string,
  versions: Record<'base' | 'ours' | 'theirs', Files>,
): Promise<{ files: Files; conflicts: string[] }> {
  const [bases, ourFiles, files] = [
    normalised(versions.base),
    normalised(versions.ours),
    normalised(versions.theirs),
  ];
  const conflicts = [];
  for (const path of new Set([...bases.keys(), ...ourFiles.keys()])) {
    const [base, ours, theirs] = [bases.get(path), ourFiles.get(path), files.get(path)];
    if (same(base, ours) || same(ours, theirs)) continue;
    if (base && ours && theirs) {
      const { clean, bytes, clash } = await mergeBytes(scratch, base.bytes, ours.bytes, theirs.bytes);
      files.set(path, {
        bytes,
        executable: (ours.executable === base.executable ? theirs : ours).executable,
      });
      if (!clean) conflicts.push(clash ? `${path} at ${JSON.stringify(clash.trim().slice(0, 60))}` : path);
    } else if (!same(base, theirs) || (ours && clashesWithFolder(path, files, bases))) conflicts.push(path);
    else if (ours) files.set(path, ours);
    else files.delete(path);
  }
  return { files, conflicts };
}

async function mergeBytes(
  scratch: string,
  base: Uint8Array,
  ours: Uint8Array,
  theirs: Uint8Array,
): ReturnType<typeof mergeText> {
  if (sameBytes(base, ours) || sameBytes(ours, theirs)) return { clean: true, bytes: theirs };
  return sameBytes(base, theirs) ? { clean: true, bytes: ours } : mergeText(scratch, { ours, base, theirs });
}

/** Whether upstream has added a file where `path` needs a folder, or the other way round. */
function clashesWithFolder(path: string, theirs: Files, bases: Files): boolean {
  return [...theirs.keys()].some(
    (other) => !bases.has(other) && (other.startsWith(`${path}/`) || path.startsWith(`${other}/`)),
  );
}
