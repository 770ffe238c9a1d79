import type { FileSource } from '../files/file-source.ts';
import type { Notice } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { compareText, slugDispenser } from '../model/text.ts';

export interface Merged {
  skills: Skill[];
  /** From each identical copy that was dropped to the skill that stands for it. */
  copies: Map<Skill, Skill>;
  notices: Notice[];
}

/** Merges layers, given lowest first. Two of one name within a layer both stay, so neither vanishes. */
export async function mergeLayers(layers: Skill[][], source: FileSource): Promise<Merged> {
  const winners = new Map<string, Skill[]>();
  const copies = new Map<Skill, Skill>();
  const notices: Notice[] = [];
  const isLinked = (skill: Skill) => Number(source.files.get(skill.entry.location)?.realPath !== undefined);
  const fitsFolder = (skill: Skill) => Number(skill.name === skill.folderName);

  for (const layer of layers) {
    const byName = new Map<string, Skill[]>();
    const ordered = layer.toSorted(
      (a, b) => isLinked(a) - isLinked(b) || fitsFolder(b) - fitsFolder(a) || compareText(a.path, b.path),
    );
    for (const skill of ordered) {
      const namesakes = byName.get(skill.name) ?? [];
      byName.set(skill.name, namesakes);
      const original = await findIdentical(skill, namesakes, source);
      if (original) copies.set(skill, original);
      else if (namesakes.push(skill) > 1) notices.push(duplicateNotice(skill, namesakes[0] ?? skill));
    }
    for (const [name, namesakes] of byName) {
      const [winner] = namesakes;
      for (const loser of winners.get(name) ?? []) {
        if (!winner) continue;
        const isCopy = loser.layer === winner.layer && (await findIdentical(loser, [winner], source));
        if (isCopy) copies.set(loser, winner);
        winner.overrides.push(...(isCopy ? [] : [loser]), ...loser.overrides.splice(0));
      }
      winners.set(name, namesakes);
    }
  }

  const groups = [...winners].sort(([left], [right]) => compareText(left, right)).map(([, skills]) => skills);
  const uniqueSlug = slugDispenser();
  // First holders go first, so that a duplicate never takes the address of a skill really named `x-2`.
  for (const skill of [
    ...groups.flatMap((group) => group.slice(0, 1)),
    ...groups.flatMap((group) => group.slice(1)),
  ]) {
    skill.slug = uniqueSlug(skill.name);
  }
  return { skills: groups.flat(), copies, notices };
}

async function findIdentical(skill: Skill, others: Skill[], source: FileSource): Promise<Skill | undefined> {
  const listing = ({ files }: Skill) => files.map((file) => `${file.path}\0${file.size}`).join('\0');
  const bytes = ({ files }: Skill) => Promise.all(files.map((file) => source.read(file.location)));
  for (const other of others) {
    if (other.entry.document.text !== skill.entry.document.text || listing(other) !== listing(skill))
      continue;
    const [ours, theirs] = await Promise.all([bytes(skill), bytes(other)]);
    if (Buffer.concat(ours).equals(Buffer.concat(theirs))) return other;
  }
  return undefined;
}

function duplicateNotice(skill: Skill, first: Skill): Notice {
  return {
    rule: 'name-duplicate',
    skill,
    file: skill.entry.location,
    message: `Two skills are named "${skill.name}": ${first.entry.location} and ${skill.entry.location}.`,
    hint: 'Rename one of them, or remove it.',
  };
}
