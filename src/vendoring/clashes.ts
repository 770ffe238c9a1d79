import type { Library } from '../model/library.ts';
import type { LibraryPath } from '../model/paths.ts';
import { uniqueNamer } from '../model/plugin.ts';

/** A sentence for each name that a vendored skill or plugin has to give up or share, with the folders that it is about. */
export function clashesIn({ skills, plugins }: Library): { text: string; folders: LibraryPath[] }[] {
  const nameOf = uniqueNamer(skills);
  const overridden = skills.flatMap((own) =>
    own.overrides.flatMap(({ path, vendored }) =>
      vendored
        ? [{ text: `Your own ${own.path} overrides ${vendored.source.slug}:${own.name}.`, folders: [path] }]
        : [],
    ),
  );
  const shared = [
    ...new Set(skills.flatMap((skill) => (skill.vendored && nameOf(skill) !== skill.name ? skill.name : []))),
  ]
    .map((name) => ({ name, namesakes: skills.filter((skill) => skill.name === name) }))
    .filter(({ namesakes }) => new Set(namesakes.map(({ vendored }) => vendored?.source.slug)).size > 1)
    .map(({ name, namesakes }) => ({
      text: `Several skills are named "${name}". They are known as ${namesakes.map(nameOf).join(' and ')}.`,
      folders: namesakes.map(({ path }) => path),
    }));
  const renamed = plugins.flatMap(({ name, root = '', vendored }) =>
    vendored && vendored.name !== name
      ? [
          {
            text: `warning: Several plugins are named "${vendored.name}", so that of ${vendored.source.name} is published as "${name}".`,
            folders: plugins.flatMap((other) =>
              other.vendored?.name === vendored.name ? (other.root ?? root) : [],
            ),
          },
        ]
      : [],
  );
  return [...overridden, ...shared, ...renamed];
}

/** A sentence for each vendored plugin that has its own name back. */
export function endedClashes(before: Library, after: Library): string[] {
  return after.plugins.flatMap(({ name, root, vendored }) => {
    const former = before.plugins.find((plugin) => plugin.root === root && plugin.vendored?.name === name);
    return vendored && former && former.name !== name
      ? `warning: "${former.name}" is published as "${name}" again, since no other plugin has that name now.`
      : [];
  });
}
