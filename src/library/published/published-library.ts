import { once, remembered } from '../../model/lazy.ts';
import type { Library } from '../../model/library.ts';
import type { Skill } from '../../model/skill.ts';
import { choose } from './choice.ts';
import { filesWithKeys } from './keys.ts';
import { leftOutOf, type LeftOut } from './left-out.ts';
import { narrowPlugin, permittedFiles } from './narrow-plugins.ts';
import { narrowSkills } from './narrow-skills.ts';
import { narrowConfig, narrowRetired, privateNameFinder } from './private-names.ts';
import { publicValue, rewrittenFile } from './without-credentials.ts';

declare const published: unique symbol;

/** The library as the public sees it. Only this reaches a page, archive, index or MCP answer. */
export interface PublishedLibrary extends Library {
  /** No other module can name this key, so a plain library cannot pass for a published one. */
  readonly [published]: true;
  /** Whether a location of the whole library is kept from the public. */
  isHidden(location: string): boolean;
  /** Whether a text names a private skill, or a plugin or source that has only those. Ask before copying from a manifest. */
  namesPrivate(text: string): boolean;
  leftOut(): LeftOut;
}

const whole = remembered((library: Library) => narrow(library, () => true), new WeakMap());

/**
 * Leaves out internal skills, those that `keep` refuses, every link to them, and each file that no rule lets out. A
 * file is judged by its real path as well as its location, so a symbolic link publishes nothing that is private.
 */
export function publishedLibrary(library: Library, keep?: (skill: Skill) => boolean): PublishedLibrary {
  return keep ? narrow(library, keep) : whole(library);
}

function narrow(library: Library, keep: (skill: Skill) => boolean): PublishedLibrary {
  const choice = choose(library, keep);
  const { kept, dropped, offered, upstream, keys, isHidden } = choice;
  const namesPrivate = privateNameFinder(library, choice);
  const permitted = new Map(offered.map((plugin) => [plugin, permittedFiles(plugin, library, choice)]));
  for (const location of filesWithKeys([...permitted.values()], library)) keys.add(location);

  // A plugin that is one skill has its settings among that skill's files.
  const settings = [...permitted].flatMap(([{ root, skills }, files]) => [
    ...files,
    ...(skills.find(({ path }) => path === root)?.files ?? []),
  ]);
  const rewritten = new Map(
    settings
      .flatMap((file) => (isHidden(file.location) ? [] : (rewrittenFile(file, library) ?? [])))
      .map((copy) => [copy.location, copy]),
  );
  const isWhole =
    dropped.length + rewritten.size === 0 &&
    !choice.hidesMore &&
    upstream.every((source, index) => source === library.upstream[index]) &&
    [...kept].every(({ files }) => !files.some(({ location }) => isHidden(location)));
  const skills = isWhole ? library.skills : narrowSkills(library, choice, rewritten);
  const byPath = new Map(skills.map((skill) => [skill.path, skill]));
  const plugins = Array.from(permitted, ([plugin, files]) => {
    const shown = files.filter(
      ({ location, kind, text = '' }) => !isHidden(location) && !(kind === 'manifest' && namesPrivate(text)),
    );
    const copies = shown.map((file) => ({ ...file, ...rewritten.get(file.location) }));
    return narrowPlugin(plugin, copies, byPath, { upstream, namesPrivate, remember: library.remember });
  });

  const locations = once(() => new Set([...library.locations].filter((location) => !isHidden(location))));
  const result: Omit<PublishedLibrary, typeof published> = {
    ...library,
    config: narrowConfig(library, skills, namesPrivate),
    skills,
    upstream,
    plugins,
    marketplaces: publicValue(library.marketplaces),
    retired: narrowRetired(library.retired, namesPrivate),
    groupings: library.groupings.map(({ description, ...grouping }) =>
      description && !namesPrivate(description) ? { ...grouping, description } : grouping,
    ),
    // Findings are made from the whole library, and then withheld by `publishableFindings`.
    facts: [],
    isHidden,
    namesPrivate,
    leftOut: once(() => leftOutOf(library, choice, [...permitted.values()].flat(), [...rewritten.keys()])),
    get locations() {
      return locations();
    },
    async read(location) {
      if (isHidden(location)) throw new Error(`${location} is not published.`);
      const text = rewritten.get(location)?.text;
      return text === undefined ? library.read(location) : Buffer.from(text);
    },
  };
  return result as PublishedLibrary;
}
