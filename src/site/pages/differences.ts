import { limits } from '../../model/limits.ts';
import type { Skill } from '../../model/skill.ts';
import { textOf } from '../../library/published/bundle.ts';
import { bytesAt } from '../../publish/file-content.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { recipe, type Planned } from '../../publish/recipe.ts';

/** How a skill differs from the one that it replaces, or from upstream. */
export interface Difference {
  /** Unset for a patch. */
  overridden?: { path: string; source?: { name: string; pin: string } };
  /** A unified diff; empty where the files are the same. */
  diff: string;
}

/** Diffing takes time with the square of the changes. A count, unlike a timeout, keeps builds reproducible. */
const MOST_CHANGED_LINES = 2000;

type Files = [path: string, bytes: Uint8Array][];

const diff = recipe('skill diff', diffSkills, { cached: true });

export function differencesOf(skill: Skill, library: PublishedLibrary): Planned<Difference>[] {
  const patch = skill.vendored?.patch;
  const filesOf = ({ files }: Skill) =>
    files.map(({ path, location }): Planned<Files[number]> => [path, bytesAt(library, location)]);
  const overrides = skill.overrides.map((other) => {
    const source = other.vendored?.source;
    return {
      overridden: { path: other.path, source: source && { name: source.name, pin: source.pin } },
      diff: diff([filesOf(other), filesOf(skill)]),
    };
  });
  return [...(patch ? [{ diff: patch }] : []), ...overrides];
}

async function diffSkills(beforeAndAfter: Files[]): Promise<string> {
  const sides = beforeAndAfter.map((files) => new Map(files));
  let diff = '';
  for (const path of new Set(['SKILL.md', ...sides.flatMap((side) => [...side.keys()]).sort()])) {
    const [old, current] = sides.map((side) => side.get(path));
    if (old && current && Buffer.compare(old, current) === 0) continue;
    const change = old ? (current ? 'changed' : 'removed') : 'added';
    diff += `diff ${path} (${change})\n${await changedLines(old, current)}`;
  }
  return diff;
}

async function changedLines(...sides: (Uint8Array | undefined)[]): Promise<string> {
  const [before, after] = sides.map((bytes = new Uint8Array()) =>
    bytes.length > limits.shownTextBytes ? undefined : textOf(bytes),
  );
  if (before === undefined || after === undefined) return 'Binary, or too large to show.\n';
  const { structuredPatch } = await import('diff');
  const options = { context: 2, maxEditLength: MOST_CHANGED_LINES, stripTrailingCr: true };
  const hunks = structuredPatch('', '', before, after, undefined, undefined, options)?.hunks;
  if (!hunks) return 'Too many lines differ to show.\n';
  return hunks.map((hunk) => `@@ line ${hunk.newStart} @@\n${hunk.lines.join('\n')}\n`).join('');
}
