import { bodyOf } from '../model/document.ts';
import type { Library } from '../model/library.ts';
import { qualifiedName } from '../model/plugin.ts';
import { followRetired } from '../model/retired.ts';
import type { Skill } from '../model/skill.ts';
import { pairAlike, pairedBy, type Parts } from './pairing.ts';

export interface Pair {
  before?: Skill;
  after?: Skill;
  /** The library's own skill that hides this vendored one. */
  overriddenBy?: Skill;
}

/** Which skill became which: by name, then by folder, then by `retired`, and last by text. */
export function pairSkills(before: Library, after: Library): Pair[] {
  const keys = [({ name, path }: Skill) => `${name} ${path}`, qualifiedName];
  const byKey = pairedBy(before.skills, after.skills, [...keys, ({ name }) => name, ({ path }) => path]);
  const pairs = byKey.filter((pair) => pair.before && pair.after);
  const gone = new Set(byKey.flatMap((pair) => (pair.after ? [] : (pair.before ?? []))));
  const come = new Set(byKey.flatMap((pair) => (pair.before ? [] : (pair.after ?? []))));
  function join(earlier: Skill, later: Skill): void {
    if (gone.delete(earlier) && come.delete(later)) pairs.push({ before: earlier, after: later });
  }
  const names = new Set(after.skills.map(({ name }) => name));
  const fateOf = ({ name }: Skill) => followRetired(after.retired, name, (name) => names.has(name));
  const newcomers = new Map([...come].map((skill) => [skill.name, skill]));
  for (const skill of gone) {
    const fate = fateOf(skill);
    const successor = fate?.kind === 'replaced' && newcomers.get(fate.successor);
    if (successor && come.has(successor)) join(skill, successor);
  }
  const unexplained = [...gone].filter(
    (skill) => !['replaced', 'removed'].includes(fateOf(skill)?.kind ?? ''),
  );
  if (unexplained.length > 0 && come.size > 0) {
    // Lines that other skills have too come from a template, and are no sign of a rename.
    const common = new Set(pairs.flatMap((pair) => (pair.after ? linesOf(pair.after) : [])));
    const partsOf = (skill: Skill): Parts =>
      new Map(
        linesOf(skill).flatMap((line, index) => (index > 0 && common.has(line) ? [] : [[line, line.length]])),
      );
    for (const [earlier, later] of pairAlike(unexplained, [...come], partsOf)) join(earlier, later);
  }
  return [
    ...pairs,
    ...[...gone].map((skill) => ({ before: skill })),
    ...[...come].map((skill) => ({ after: skill })),
    ...hiddenPairs(before, after),
  ];
}

/** The description, then the body, with the skill's own name taken out. */
function linesOf({ name, description, entry }: Skill): string[] {
  return [description, ...bodyOf(entry.document).split('\n')].map((line) => without(name, line).trim());
}

/** One pattern serves every skill: compiling one for each name takes longer than the rest of a diff. */
const WORD = /[\p{L}\p{N}-]+/gu;

function without(name: string, line: string): string {
  const lowerName = name.toLowerCase();
  if (!line.toLowerCase().includes(lowerName)) return line;
  return line.replace(WORD, (word) => (word.toLowerCase() === lowerName ? '' : word));
}

/** An override hides upstream's changes from agents, but whoever keeps it must hear of them. */
function hiddenPairs(before: Library, after: Library): Pair[] {
  const [earlier, later] = [vendoredSkills(before), vendoredSkills(after)];
  return [...new Set([...earlier.keys(), ...later.keys()])].flatMap((name) => {
    const [from, to] = [earlier.get(name), later.get(name)];
    const overriddenBy = (to ?? from)?.overriddenBy;
    return overriddenBy ? [{ before: from?.skill, after: to?.skill, overriddenBy }] : [];
  });
}

function vendoredSkills({ skills }: Library): Map<string, { skill: Skill; overriddenBy?: Skill }> {
  return new Map(
    skills.flatMap((winner) =>
      [winner, ...winner.overrides]
        .filter(({ layer }) => layer === 'base')
        .map(
          (skill) =>
            [
              `${skill.vendored?.source.slug}:${qualifiedName(skill)}`,
              { skill, overriddenBy: skill === winner ? undefined : winner },
            ] as const,
        ),
    ),
  );
}
