import { defineLazily } from '../../model/lazy.ts';
import type { MarkdownFile, Skill } from '../../model/skill.ts';
import { compareText } from '../../model/text.ts';
import type { ParsedSkill } from '../read/parse-skill.ts';

export type Placing = Pick<Skill, 'layer' | 'group' | 'vendored'>;

/** A new `Skill` that is linked to no other. */
export function nodeOf(parsed: ParsedSkill, placing: Placing, lazy: boolean): Skill {
  const { place, metadata, folderName, outline } = parsed;
  const entry: MarkdownFile = { ...parsed.entry, links: [] };
  const files = parsed.files.map((file) => (file === parsed.entry ? entry : { ...file, links: [] }));
  const extras = parsed.extras.map((file) => ({ ...file, links: [] }));
  const skill: Skill = {
    ...metadata,
    slug: metadata.name,
    path: place.location,
    folderName,
    oneFile: place.oneFile,
    ...placing,
    plugins: [],
    entry,
    files,
    received: extras.length > 0 ? [...files, ...extras].sort((a, b) => compareText(a.path, b.path)) : files,
    sections: lazy ? [] : outline().sections,
    boundary: lazy ? undefined : outline().boundary,
    parent: undefined,
    children: [],
    relations: [],
    overrides: [],
  };
  if (lazy)
    for (const key of ['sections', 'boundary'] as const) defineLazily(skill, key, () => outline()[key]);
  return skill;
}
