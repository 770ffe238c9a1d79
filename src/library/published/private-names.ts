import type { Config } from '../../model/config.ts';
import type { Library } from '../../model/library.ts';
import { followRetired, type Retirement } from '../../model/retired.ts';
import { unqualified } from '../../model/skill-name.ts';
import { collectionsOf } from '../collections.ts';
import type { Choice } from './choice.ts';
import { privateSkillNames } from './private-paths.ts';
import { nameFinder, type TextTest } from './private-text.ts';

/** Tells whether a text names a private skill, one of its old names, or a plugin or source that is left out. */
export function privateNameFinder(library: Library, { kept, dropped, offered, upstream }: Choice): TextTest {
  const shown = [
    ...[...kept].flatMap(({ name, slug }) => [name, slug]),
    ...[...offered, ...upstream].map(({ name }) => name),
  ];
  const skills = privateSkillNames(library, dropped);
  const origins = new Set(upstream.map(({ origin }) => origin));
  return nameFinder(
    [
      ...skills,
      ...oldNamesOfHidden(library, [...skills, ...dropped.map(({ slug }) => slug)], shown),
      ...[...library.plugins, ...library.upstream].map(({ name }) => name),
      ...library.upstream.map(({ origin }) => origin).filter((origin) => !origins.has(origin)),
    ],
    shown,
  );
}

/** The old names of private skills, which are as private as their new ones. */
function oldNamesOfHidden({ retired }: Library, hidden: string[], shown: string[]): string[] {
  const [all, open] = [new Set([...hidden, ...shown]), new Set(shown)];
  return retired.flatMap(({ name }) => {
    const succession = followRetired(retired, name, (each) => all.has(each));
    return succession?.kind === 'replaced' && !open.has(succession.successor) ? unqualified(name) : [];
  });
}

export function narrowRetired(retired: Retirement[], namesPrivate: TextTest): Retirement[] {
  return retired
    .filter(({ name, replacedBy = '' }) => !namesPrivate(name) && !namesPrivate(replacedBy))
    .map((entry) => (namesPrivate(entry.reason ?? '') ? { ...entry, reason: undefined } : entry));
}

/** The config, without the collections that hold only hidden skills or name nothing else. */
export function narrowConfig(library: Library, shown: Library['skills'], namesPrivate: TextTest): Config {
  const { config } = library;
  const empty = collectionsOf({ ...library, skills: shown }).filter(({ skills }) => skills.length === 0);
  if (empty.length === 0) return config;
  const asIfPublic = collectionsOf({
    ...library,
    skills: library.skills.map((skill) => ({ ...skill, internal: false })),
  });
  const isPrivate = (name: string) =>
    empty.some((each) => each.name === name) &&
    (asIfPublic.some((each) => each.name === name && each.skills.length > 0) ||
      namesPrivate(JSON.stringify(config.collections[name])));
  return {
    ...config,
    collections: Object.fromEntries(Object.entries(config.collections).filter(([name]) => !isPrivate(name))),
  };
}
