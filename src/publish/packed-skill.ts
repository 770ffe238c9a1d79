import { digestOf } from '../model/hashes.ts';
import { oncePerKey } from '../model/lazy.ts';
import type { Skill } from '../model/skill.ts';
import { archivePath, rawSkillPath } from './addresses.ts';
import { bundledFiles, fitsInZip } from '../library/published/bundle.ts';
import { bytesAt } from './file-content.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import { recipe, type Pending } from './recipe.ts';
import { compressFiles, writeZip, type CompressedFile } from './zip.ts';

export interface PackedSkill {
  /** The download for people. */
  zip: Pending<Uint8Array>;
  zipDigest: Pending<string>;
  /** What a client fetches: the SKILL.md itself when that is the whole skill, else an archive. */
  artifact: {
    type: 'skill-md' | 'archive';
    path: string;
    bytes: Pending<Uint8Array>;
    digest: Pending<string>;
  };
}

const compressed = recipe('compressed', compressFiles);
const zip = recipe('zip', ({ files, folder }: { files: CompressedFile[]; folder: string }) =>
  writeZip(files, folder),
);
const digest = recipe('digest', (bytes: Uint8Array) => digestOf(bytes), { cached: true, held: true });

/** Both zips share one compression, and every index shares one digest. */
export const packSkill = oncePerKey(pack);

function pack(library: PublishedLibrary, skill: Skill): PackedSkill {
  const bundle = bundledFiles(skill).filter(fitsInZip);
  const files = compressed(
    bundle.map(({ path, executable, location }) => ({ path, executable, bytes: bytesAt(library, location) })),
  );
  const isLone = bundle.length === 1;
  const bytes = isLone ? bytesAt(library, skill.entry.location) : zip({ files, folder: '' });
  const download = zip({ files, folder: `${skill.name}/` });
  return {
    zip: download,
    zipDigest: digest(download),
    artifact: {
      type: isLone ? 'skill-md' : 'archive',
      path: isLone ? rawSkillPath(skill) : archivePath(skill),
      bytes,
      digest: digest(bytes),
    },
  };
}
