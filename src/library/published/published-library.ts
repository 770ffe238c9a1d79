import { sha256 } from '../../model/hashes.ts';
import { once, oncePer } from '../../model/lazy.ts';
import type { Library } from '../../model/library.ts';
import type { Skill } from '../../model/skill.ts';
import { choose } from './choice.ts';
import { filesWithKeys, isReadme } from './keys.ts';
import { leftOutOf, refusedOf, type LeftOut } from './left-out.ts';
import { narrowPlugin, permittedFiles } from './narrow-plugins.ts';
import { narrowSkills, type Rewritten } from './narrow-skills.ts';
import { narrowConfig, narrowRetired, privateNameFinder } from './private-names.ts';
import { withoutPrivatePassages, withoutPrivateWords } from './private-text.ts';
import { publicValue, settingsWithoutCredentials } from './without-credentials.ts';

declare const published: unique symbol;

/** The library as the public sees it. Only this reaches a page, archive, index or MCP answer. */
export interface PublishedLibrary extends Library {
  /** No other module can name this key, so a plain library cannot pass for a published one. */
  readonly [published]: true;
  /** Whether a location of the whole library is kept from the public. */
  isHidden(location: string): boolean;
  /** Whether a text names a private skill, or a plugin or source that has only those. Ask before copying from a manifest. */
  namesPrivate(text: string): boolean;
  /** The locations in a plugin's folder that no rule lets it publish. */
  refused(): string[];
  leftOut(): LeftOut;
}

const whole = oncePer((library: Library) => narrow(library, () => true));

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

  const pluginFiles = [...permitted.values()].flat();
  // A skill may declare servers too, and a plugin that is one skill has its settings among that skill's files.
  const roots = new Set(offered.map(({ root }) => root));
  const skillSettings = [...kept].flatMap((skill) =>
    roots.has(skill.path) ? skill.files : skill.files.filter(({ path }) => /^\.?mcp\.json$/.test(path)),
  );
  const shownAmong = <File extends { location: string }>(files: File[]) =>
    files.filter(({ location }) => !isHidden(location));
  const settings = rewrite(shownAmong([...pluginFiles, ...skillSettings]), (file) =>
    settingsWithoutCredentials(file, library),
  );
  const readmes = rewrite(shownAmong(pluginFiles.filter(({ kind }) => kind === 'readme')), ({ text }) =>
    text && namesPrivate(text) ? withoutPrivatePassages(text, namesPrivate) : undefined,
  );
  const rewritten = new Map([...settings, ...readmes]);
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

  const refused = once(() => refusedOf(choice, pluginFiles));
  const locations = once(() => new Set([...library.locations].filter((location) => !isHidden(location))));
  const result: Omit<PublishedLibrary, typeof published> = {
    ...library,
    config: narrowConfig(library, skills, namesPrivate),
    skills,
    upstream,
    plugins,
    unlisted: [],
    marketplaces: publicValue(library.marketplaces.map((each) => withoutPrivateWords(each, namesPrivate))),
    retired: narrowRetired(library.retired, namesPrivate),
    groupings: library.groupings.map((each) => withoutPrivateWords(each, namesPrivate)),
    // Findings are made from the whole library, and then withheld by `publishableFindings`.
    facts: [],
    isHidden,
    namesPrivate,
    refused: () => refused().map(({ location }) => location),
    leftOut: once(() => leftOutOf(library, choice, refused(), [...settings.keys()])),
    get locations() {
      return locations();
    },
    async read(location) {
      if (isHidden(location)) throw new Error(`${location} is not published.`);
      const text = rewritten.get(location)?.text;
      if (text !== undefined) return Buffer.from(text);
      const bytes = await library.read(location);
      // The readme of a library that is one skill belongs to that skill, which is published as written.
      if (!isReadme(location) || byPath.has('.')) return bytes;
      const readme = Buffer.from(bytes).toString();
      return namesPrivate(readme) ? Buffer.from(withoutPrivatePassages(readme, namesPrivate)) : bytes;
    },
  };
  return result as PublishedLibrary;
}

/** By location, each of the files for which `textOf` has another text. */
function rewrite<File extends { location: string }>(
  files: File[],
  textOf: (file: File) => string | undefined,
): Map<string, Rewritten> {
  return new Map(
    files.flatMap((file) => {
      const text = textOf(file);
      return text === undefined
        ? []
        : [[file.location, { text, size: Buffer.byteLength(text), digest: sha256(text) }]];
    }),
  );
}
