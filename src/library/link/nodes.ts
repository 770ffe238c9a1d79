import { pathFrom, type LibraryPath } from '../../model/paths.ts';
import type { Skill } from '../../model/skill.ts';
import type { BaseLayer } from '../../pins/base-layer.ts';
import { groupOf, type SkillPlace } from '../discover/discovery.ts';
import { isSkill } from '../discover/identify.ts';
import { vendoredFolderOf, type Layout } from '../discover/layout.ts';
import type { ParsedSkills } from '../read/parse-skills.ts';
import { nodeOf, type Placing } from './skill-node.ts';
import { patchWithin } from '../../pins/patch-text.ts';

/**
 * A new `Skill` for each parsed one, joined to its parent but not linked yet: the base layer's, then each
 * root's. Linking fills these in, and never touches what was parsed.
 */
export function layersOf(layout: Layout, parsed: ParsedSkills, base: BaseLayer, lazy: boolean): Skill[][] {
  function layerOf(places: SkillPlace[], placing: (location: LibraryPath) => Placing): Skill[] {
    const nodes = new Map<LibraryPath, Skill>();
    for (const { location, parent } of places) {
      const own = parsed.byLocation.get(location);
      if (!own || !isSkill(own.place, own.entry.document)) continue;
      const skill = nodeOf(own, placing(location), lazy);
      skill.parent = nodes.get(parent ?? '');
      skill.parent?.children.push(skill);
      nodes.set(location, skill);
    }
    return [...nodes.values()];
  }

  const vendored = new Map(base.skills.map((skill) => [skill.path, skill]));
  function inBase(location: LibraryPath): Placing {
    const { source, patch, path = '', plugin } = vendored.get(vendoredFolderOf(location)) ?? {};
    const inPlugin = plugin && patch && patchWithin(patch, pathFrom(path, location));
    return {
      layer: 'base',
      group: '',
      vendored: source && { source, patch: path === location ? patch : inPlugin || undefined },
    };
  }
  return [
    layerOf(layout.basePlaces, inBase),
    ...layout.roots.map(({ root, places }) =>
      layerOf(places, (location) => ({ layer: 'library', group: groupOf(location, root) })),
    ),
  ];
}
