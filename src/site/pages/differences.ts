import { limits } from '../../model/limits.ts';
import { pathFrom } from '../../model/paths.ts';
import type { Skill } from '../../model/skill.ts';
import { textOf } from '../../library/published/bundle.ts';
import { bytesAt } from '../../publish/file-content.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { recipe, type Planned } from '../../publish/recipe.ts';

export interface FileDifference {
  path: string;
  status: 'added' | 'changed' | 'removed';
  /** The hunks of a unified diff, or else why there are none. */
  lines?: string;
  note?: string;
}

/** How a skill differs from the one that it replaces, or from upstream. */
export interface Difference {
  /** Unset for a patch. */
  overridden?: { path: string; source?: { name: string; pin: string } };
  /** Empty where the files are the same. */
  files: FileDifference[];
}

/** Diffing takes time with the square of the changes. A count, unlike a timeout, keeps builds reproducible. */
const MOST_CHANGED_LINES = 2000;

type Files = [path: string, bytes: Uint8Array][];

const NOT_TEXT = 'This file is not text, or is too large to compare here.';

const diff = recipe('skill diff', diffSkills, { cached: true });

export function differencesOf(skill: Skill, library: PublishedLibrary): Planned<Difference>[] {
  const patch = skill.vendored?.patch;
  const filesOf = ({ files }: Skill) =>
    files.map(({ path, location }): Planned<Files[number]> => [path, bytesAt(library, location)]);
  const overrides = skill.overrides.map((other) => {
    const source = other.vendored?.source;
    return {
      overridden: { path: other.path, source: source && { name: source.name, pin: source.pin } },
      files: diff([filesOf(other), filesOf(skill)]),
    };
  });
  return [...(patch ? [{ files: filesInPatch(patch) }] : []), ...overrides];
}

/** The skill, or the one around it, whose local patch adds or changes that file. */
export function patchHolding(skill: Skill, location: string): Skill | undefined {
  const { patch } = skill.vendored ?? {};
  if (patch && filesInPatch(patch).some(({ path }) => path === pathFrom(skill.path, location))) return skill;
  return skill.parent && patchHolding(skill.parent, location);
}

export function filesInPatch(patch: string): FileDifference[] {
  return patch.split(/^(?=diff --git )/m).flatMap((part): FileDifference[] => {
    const [, written] = /^diff --git "?a\/(.+?)"? "?b\/\1"?$/m.exec(part) ?? [];
    if (written === undefined) return [];
    const at = part.search(/^(@@ |GIT binary patch$)/m);
    const head = at === -1 ? part : part.slice(0, at);
    const status = /^new file/m.test(head) ? 'added' : /^deleted file/m.test(head) ? 'removed' : 'changed';
    const mode = /^new mode (\d+)/m.exec(head)?.[1];
    const note = mode && `This file is ${mode === '100755' ? 'now' : 'no longer'} executable.`;
    const lines = part.startsWith('@@', at) && at !== -1 ? part.slice(at) : undefined;
    return [{ path: unquoted(written), status, lines, note: at !== -1 && !lines ? NOT_TEXT : note }];
  });
}

/** Git writes each byte outside ASCII in octal. */
const unquoted = (path: string) =>
  path
    .replace(/(\\[0-7]{3})+/g, (run) =>
      String(
        Buffer.from(
          run
            .split('\\')
            .slice(1)
            .map((byte) => parseInt(byte, 8)),
        ),
      ),
    )
    .replace(/\\(["\\])/g, '$1');

async function diffSkills(beforeAndAfter: Files[]): Promise<FileDifference[]> {
  const sides = beforeAndAfter.map((files) => new Map(files));
  const files: FileDifference[] = [];
  for (const path of new Set(['SKILL.md', ...sides.flatMap((side) => [...side.keys()]).sort()])) {
    const [old, current] = sides.map((side) => side.get(path));
    if (old && current && Buffer.compare(old, current) === 0) continue;
    const status = old ? (current ? 'changed' : 'removed') : 'added';
    files.push({ path, status, ...(await changedLines(old, current)) });
  }
  return files;
}

async function changedLines(
  ...sides: (Uint8Array | undefined)[]
): Promise<Pick<FileDifference, 'lines' | 'note'>> {
  const [before, after] = sides.map((bytes = new Uint8Array()) =>
    bytes.length > limits.shownTextBytes ? undefined : textOf(bytes),
  );
  if (before === undefined || after === undefined) return { note: NOT_TEXT };
  const { structuredPatch } = await import('diff');
  const options = { context: 2, maxEditLength: MOST_CHANGED_LINES, stripTrailingCr: true };
  const hunks = structuredPatch('', '', before, after, undefined, undefined, options)?.hunks;
  if (!hunks) return { note: 'Too many lines differ to show.' };
  return { lines: hunks.map((hunk) => `@@ line ${hunk.newStart} @@\n${hunk.lines.join('\n')}\n`).join('') };
}
