import { posix } from 'node:path';
import { SkillsiteError } from '../../model/errors.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { MANIFEST_FILE, pluginFolderName, skillFolder } from '../../pins/layout.ts';
import { skillFoldersIn } from '../../pins/lock.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { choicesHint } from '../../sources/choose/names.ts';
import type { Workspace } from '../workspace.ts';

type Pins = Pick<Workspace, 'sources' | 'lock'>;

/** A vendored skill or plugin, or a skill in such a plugin. */
export interface Vendored {
  source: PinnedSource;
  name: string;
  kind: 'skill' | 'plugin' | 'skill-in-plugin';
  /** The plugin that a skill is in. */
  plugin?: string;
  /** The name of the folder that is locked and patched. */
  unit: string;
  /** How it may be typed. */
  spellings: string[];
}

/** A source is known by its name, its folder or its address. */
export function findSource(sources: PinnedSource[], typed: string): PinnedSource | undefined {
  return (
    sources.find((source) => source.name === typed || source.slug === typed) ??
    sources.find((source) => source.address === withoutCredentials(typed))
  );
}

export function vendoredFrom({ lock }: Pins, source: PinnedSource): Vendored[] {
  const { slug, follow } = source;
  const units = lock.find((locked) => locked.slug === slug)?.skills ?? [];
  function item(kind: Vendored['kind'], name: string, unit: string, ...more: string[]): Vendored {
    return {
      source,
      name,
      kind,
      unit,
      spellings: [`${slug}:${name}`, `${source.name}:${name}`, `${slug}/${name}`, name, ...more],
    };
  }
  const skills = follow ? units.flatMap(({ name, plugin }) => (plugin ? [] : name)) : [];
  const plugins = new Map(source.wholePlugins.map((name) => [pluginFolderName(name), name]));
  for (const { name, plugin } of units) if (plugin && !plugins.has(name)) plugins.set(name, plugin.name);
  return [
    ...[...new Set([...source.skills, ...skills])].map((name) =>
      item('skill', name, name, skillFolder(slug, name)),
    ),
    ...[...plugins].flatMap(([unit, name]) => {
      const [locked, folder] = [units.find((each) => each.name === unit), skillFolder(slug, unit)];
      const inner = (locked ? skillFoldersIn(locked) : []).filter((path) => path !== '.');
      return [
        item('plugin', name, unit, unit, folder, ...(locked?.plugin?.otherNames ?? [])),
        ...inner.map((path) => ({
          ...item(
            'skill-in-plugin',
            posix.basename(path),
            unit,
            `${name}:${posix.basename(path)}`,
            `${folder}/${path}`,
          ),
          plugin: name,
        })),
      ];
    }),
  ];
}

/** What is known by its name, as `source:name` or `plugin:name`, or by its folder. A plugin comes before its skill of the same name. */
export function findVendored(pins: Pins, typed: string): Vendored | undefined {
  const wanted = typed.replace(/^\.\/|\/$/g, '');
  const fitting = pins.sources
    .flatMap((source) => vendoredFrom(pins, source))
    .filter(({ spellings }) => spellings.includes(wanted));
  const [first] = fitting;
  const others = fitting.filter(({ source, unit }) => source !== first?.source || unit !== first.unit);
  if (!first || others.length === 0) return first;
  const isOneSource = others.every(({ source }) => source === first.source);
  const clearly = ({ source, unit, plugin, name }: Vendored) =>
    !isOneSource ? `${source.slug}:${name}` : plugin ? `${plugin}:${name}` : skillFolder(source.slug, unit);
  throw new SkillsiteError(
    `More than one ${isOneSource ? 'skill or plugin is called' : 'source has'} "${typed}".`,
    `Say which: ${[first, ...others].map(clearly).join(' or ')}.`,
  );
}

export function notPinned(pins: Pins, what: string, typed: string): SkillsiteError {
  const known = pins.sources.flatMap((source) => [
    ...(what.includes('source') ? [source.slug] : []),
    ...(what.includes('skill') ? vendoredFrom(pins, source).map(({ name }) => name) : []),
  ]);
  return new SkillsiteError(
    `${MANIFEST_FILE} has no ${what} "${withoutCredentials(typed)}".`,
    choicesHint(typed, known),
  );
}
