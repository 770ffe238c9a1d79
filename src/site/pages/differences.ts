import type { Library } from '../../model/library.ts';
import { limits } from '../../model/limits.ts';
import type { Skill } from '../../model/skill.ts';
import { textOf } from '../../publish/bundle.ts';
import type { Difference } from './page.ts';

/** Diffing takes time with the square of the changes. A count, unlike a timeout, keeps builds reproducible. */
const MOST_CHANGED_LINES = 2000;

export async function differencesOf(skill: Skill, library: Library): Promise<Difference[]> {
  const patch = skill.vendored?.patch;
  const differences: Difference[] = patch ? [{ diff: patch }] : [];
  for (const overridden of skill.overrides) {
    differences.push({ overridden, diff: await diffSkills(overridden, skill, library) });
  }
  return differences;
}

async function diffSkills(before: Skill, after: Skill, library: Library): Promise<string> {
  const sides = [before, after].map(({ files }) => new Map(files.map((file) => [file.path, file.location])));
  let diff = '';
  for (const path of new Set(['SKILL.md', ...sides.flatMap((side) => [...side.keys()]).sort()])) {
    const locations = sides.map((side) => side.get(path));
    const [old, current] = await Promise.all(locations.map((at) => (at ? library.read(at) : undefined)));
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
