import { createHash } from 'node:crypto';
import type { FileSource } from '../../files/file-source.ts';
import { refTo, type Fact } from '../../model/facts.ts';
import { limits } from '../../model/limits.ts';
import type { Skill } from '../../model/skill.ts';
import { compareText } from '../../model/text.ts';
import { shareNamespace } from '../plugins/membership.ts';

export interface Merged {
  skills: Skill[];
  /** From each identical copy that was dropped to the skill that stands for it. */
  copies: Map<Skill, Skill>;
  facts: Fact[];
}

/**
 * Merges layers, given lowest first. Two of one name within a layer, or in different plugins, both stay. The
 * `adopted` skills, which only a manifest names, never stand for a copy in a root.
 */
export async function mergeLayers(
  layers: Skill[][],
  source: FileSource,
  adopted: ReadonlySet<string>,
): Promise<Merged> {
  const winners = new Map<string, Skill[]>();
  const copies = new Map<Skill, Skill>();
  const facts: Fact[] = [];
  const isLinked = (skill: Skill) => Number(skill.entry.realPath !== undefined);
  const isAdopted = (skill: Skill) => Number(adopted.has(skill.path));
  const fitsFolder = (skill: Skill) => Number(skill.name === skill.folderName);
  const identityOf = identifier(source);

  for (const layer of layers) {
    const byName = new Map<string, Skill[]>();
    const byRealFiles = new Map<string, Skill>();
    const byContent = new Map<string, Skill>();
    const ordered = layer.toSorted(
      (a, b) =>
        isAdopted(a) - isAdopted(b) ||
        isLinked(a) - isLinked(b) ||
        fitsFolder(b) - fitsFolder(a) ||
        compareText(a.path, b.path),
    );
    for (const skill of ordered) {
      const realFiles = skill.received.map(({ location, realPath }) => realPath ?? location).join('\0');
      const namesakes = byName.get(skill.name) ?? [];
      const [first] = namesakes;
      let original = byRealFiles.get(realFiles);
      if (first && !original) {
        byContent.set(await identityOf(first), first);
        original = byContent.get(await identityOf(skill));
      }
      byRealFiles.set(realFiles, original ?? skill);
      if (original) {
        copies.set(skill, original);
        takePlugins(original, skill);
        continue;
      }
      namesakes.push(skill);
      byName.set(skill.name, namesakes);
      if (!first) continue;
      byContent.set(await identityOf(skill), skill);
    }
    for (const [name, namesakes] of byName) {
      if (namesakes.length > 1) facts.push(...sameNameFacts(namesakes));
      const spared: Skill[] = [];
      for (const loser of winners.get(name) ?? []) {
        const winner = namesakes.find(
          (skill) => skill.plugins.length === 0 || loser.plugins.length === 0 || shareNamespace(skill, loser),
        );
        if (!winner) {
          spared.push(loser);
          continue;
        }
        takePlugins(winner, loser);
        const isCopy =
          loser.layer === winner.layer && (await identityOf(loser)) === (await identityOf(winner));
        if (isCopy) copies.set(loser, winner);
        winner.overrides.push(...(isCopy ? [] : [loser]), ...loser.overrides.splice(0));
      }
      winners.set(name, [...namesakes, ...spared]);
    }
  }

  for (const [copy, original] of copies)
    if (!isLinked(copy)) facts.push({ kind: 'copy', location: copy.path, skill: refTo(original) });
  const groups = [...winners].sort(([left], [right]) => compareText(left, right)).map(([, skills]) => skills);
  return { skills: groups.flat(), copies, facts };
}

/** Returns a function whose result is the same for skills of the same source, name, paths and bytes. */
function identifier(source: FileSource): (skill: Skill) => Promise<string> {
  const known = new Map<Skill, Promise<string>>();
  async function identify({ name, received, vendored }: Skill): Promise<string> {
    const hash = createHash('sha256').update(`${vendored?.source.slug}:${name}`);
    const parts = received.map(async ({ path, location, size, digest }) => {
      if (digest) return [`\0${path}\0`, digest];
      // A file that cannot be read is like no other.
      const bytes = size > limits.fileBytes ? location : await source.read(location).catch(() => location);
      return [`\0${path}\0${size}\0`, bytes];
    });
    for (const part of (await Promise.all(parts)).flat()) hash.update(part);
    return hash.digest('hex');
  }
  return (skill) => {
    const identity = known.get(skill) ?? identify(skill);
    known.set(skill, identity);
    return identity;
  };
}

function takePlugins(shown: Skill, hidden: Skill): void {
  shown.plugins = [...new Set([...shown.plugins, ...hidden.plugins])];
}

/** A skill with an invalid name goes by its folder's here, but an agent takes the name as it is. */
function statedName({ name, entry }: Skill): string {
  const stated = entry.document.frontmatter.fields.get('name')?.value;
  return (typeof stated === 'string' && stated.trim().normalize('NFKC')) || name;
}

function sameNameFacts(namesakes: Skill[]): Fact[] {
  return namesakes.flatMap((skill) => {
    const first = namesakes.find(
      (other) => shareNamespace(skill, other) && statedName(skill) === statedName(other),
    );
    return first && first !== skill ? [sameName(skill, first)] : [];
  });
}

function sameName(skill: Skill, { entry }: Skill): Fact {
  return {
    kind: 'same-name',
    location: skill.entry.location,
    skill: refTo(skill),
    name: skill.name,
    first: entry.location,
  };
}
