import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../model/config.ts';
import type { Link, Skill, SkillFile } from '../../model/skill.ts';

type Keyed = { config: Config; skills: Skill[] };

const keys = new WeakMap<Skill, object>();

/**
 * An object to remember a skill's results by. It stays the same across updates while these do: the config,
 * the skill's layer, the names, modes and bytes of its files, where its links lead, and the files that they lead to.
 * It does not cover which other skills there are, or relations. A copy of a skill, and a skill of a lazy library, has none.
 */
export function keyOf(skill: Skill): object | undefined {
  return keys.get(skill);
}

/** Remembers a result for as long as an open library keeps the skill as it is. The result must hold no `Skill`. */
export function perSkill<Result>(compute: (skill: Skill) => Result): (skill: Skill) => Result {
  const known = new WeakMap<object, Result>();
  return (skill) => {
    const key = keyOf(skill) ?? skill;
    let result = known.get(key);
    if (result === undefined) known.set(key, (result = compute(skill)));
    return result;
  };
}

export function assignKeys(after: Keyed, before?: Keyed): void {
  const earlier = new Map(
    after.config === before?.config ? before.skills.map((skill) => [skill.path, skill]) : [],
  );
  for (const skill of after.skills) {
    const old = earlier.get(skill.path);
    keys.set(skill, (old && isSameSkill(old, skill) && keys.get(old)) || {});
  }
}

function isSameSkill(old: Skill, skill: Skill): boolean {
  return (
    old.layer === skill.layer &&
    old.group === skill.group &&
    old.pluginRoot === skill.pluginRoot &&
    everyPair(old.plugins, skill.plugins, Object.is) &&
    (old.vendored === skill.vendored || isDeepStrictEqual(old.vendored, skill.vendored)) &&
    everyPair(old.overrides, skill.overrides, (left, right) => left.path === right.path) &&
    everyPair(
      old.received,
      skill.received,
      (left, right) => isSameFile(left, right) && everyPair(left.links, right.links, isSameLink),
    )
  );
}

function isSameFile(old: SkillFile, file: SkillFile): boolean {
  return (
    old.location === file.location &&
    old.realPath === file.realPath &&
    old.size === file.size &&
    old.executable === file.executable &&
    old.digest === file.digest &&
    old.document === file.document
  );
}

/** Of two links in one document. */
function isSameLink({ target: old, start }: Link, link: Link): boolean {
  const { target } = link;
  if (start !== link.start) return false;
  if (old.kind === 'file' && target.kind === 'file') {
    return old.skill.entry.document === target.skill.entry.document && isSameFile(old.file, target.file);
  }
  if (old.kind === 'folder' && target.kind === 'folder') {
    return old.skill.entry.document === target.skill.entry.document && old.path === target.path;
  }
  return old === target || (old.kind === target.kind && isDeepStrictEqual(old, target));
}

function everyPair<Item>(left: Item[], right: Item[], test: (left: Item, right: Item) => boolean): boolean {
  return left.length === right.length && left.every((item, index) => test(item, right[index] as Item));
}
