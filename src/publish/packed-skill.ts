import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { digestOf } from '../model/hashes.ts';
import { bundledFiles, fitsInZip } from './bundle.ts';
import { archivePath, rawSkillPath } from './routes.ts';
import { compressFiles, writeZip, type CompressedFile } from './zip.ts';

export interface PackedSkill {
  skill: Skill;
  /** The download for people. */
  zip(): Promise<Uint8Array>;
  /** What a client fetches: the SKILL.md itself when that is the whole skill, else an archive. */
  artifact: {
    type: 'skill-md' | 'archive';
    path: string;
    bytes(): Promise<Uint8Array>;
    digest(): Promise<string>;
  };
}

/** Does no work until bytes are asked for. */
export function packSkill(library: Library, skill: Skill): PackedSkill {
  const files = bundledFiles(skill).filter(fitsInZip);

  // Both zips share one compression. It is held weakly, so a build never keeps a whole library in memory.
  let recent: WeakRef<Promise<CompressedFile[]>> | undefined;
  async function zipUnder(folder: string): Promise<Uint8Array> {
    const compressed = recent?.deref() ?? compressFiles(library, files);
    recent = new WeakRef(compressed);
    return writeZip(await compressed, folder);
  }

  const isLone = files.length === 1;
  const bytes = () => (isLone ? library.read(skill.entry.location) : zipUnder(''));
  let digest: Promise<string> | undefined;
  return {
    skill,
    zip: () => zipUnder(`${skill.name}/`),
    artifact: {
      type: isLone ? 'skill-md' : 'archive',
      path: isLone ? rawSkillPath(skill) : archivePath(skill),
      bytes,
      digest: () => (digest ??= bytes().then(digestOf)),
    },
  };
}
