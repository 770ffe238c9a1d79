import pMap from 'p-map';
import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { compareText } from '../model/text.ts';
import { tokenCost, type TokenCost } from '../model/tokens.ts';
import { fileChanges } from './file-changes.ts';
import { guardrailChanges } from './guardrails.ts';
import { REVIEW_KINDS, type Change, type LibraryDiff, type SkillDiff } from './library-diff.ts';
import { pairSkills, type Pair } from './pair-skills.ts';
import { pinChanges } from './pin-changes.ts';
import { powerChanges } from './powers.ts';
import { textChanges } from './text-changes.ts';

/** Bounds the files that are in memory together. */
const SKILLS_AT_ONCE = 128;

/** What changed in meaning from one library to the other. */
export async function diffLibraries(before: Library, after: Library): Promise<LibraryDiff> {
  const compared = await pMap(pairSkills(before, after), (pair) => diffSkill(pair, before, after), {
    concurrency: SKILLS_AT_ONCE,
  });
  const skills = compared.filter((skill) => skill !== undefined);
  const count = (status: SkillDiff['status']) => skills.filter((skill) => skill.status === status).length;
  return {
    version: 1,
    summary: {
      added: count('added'),
      removed: count('removed'),
      renamed: count('renamed'),
      changed: count('changed'),
      review: skills.flatMap(({ changes }) => changes).filter(({ review }) => review).length,
    },
    pins: await pinChanges(before, after),
    skills: skills.sort((a, b) => compareText(a.name, b.name) || compareText(a.path, b.path)),
    tokens: { before: growth([], before.skills), after: growth([], after.skills) },
  };
}

async function diffSkill(pair: Pair, earlier: Library, later: Library): Promise<SkillDiff | undefined> {
  const { before, after, overriddenBy } = pair;
  const skill = after ?? before;
  const { files, scripts } = await fileChanges(
    { library: earlier, skill: before },
    { library: later, skill: after },
  );
  if (!skill || (files.length === 0 && before?.path === after?.path && before?.name === after?.name))
    return undefined;

  const status = !before ? 'added' : !after ? 'removed' : before.name === after.name ? 'changed' : 'renamed';
  const changes: Change[] = after ? [...scripts, ...powerChanges(before, after)] : [];
  if (before && after)
    changes.push(
      ...placeChanges(before, after),
      ...guardrailChanges(before, after),
      ...textChanges(before, after),
    );
  else if (after) changes.push({ kind: 'description-changed', after: after.description });
  return {
    name: skill.name,
    status,
    previousName: before && status === 'renamed' ? before.name : null,
    path: skill.path,
    layer: skill.layer,
    overriddenBy: overriddenBy?.path ?? null,
    patch: skill.vendored?.patch === undefined ? null : `${skill.path}.patch`,
    changes: changes.map((change) => ({
      ...change,
      review: REVIEW_KINDS.some((kind) => kind === change.kind),
    })),
    files,
    tokens: growth(before ? [before] : [], after ? [after] : []),
  };
}

function placeChanges(before: Skill, after: Skill): Change[] {
  const hides = (upper: Skill, lower: Skill) => upper.overrides.some(({ path }) => path === lower.path);
  if (before.path === after.path || before.name !== after.name) return [];
  const kind = hides(after, before) ? 'override-added' : hides(before, after) ? 'override-removed' : 'moved';
  return [{ kind, before: before.path, after: after.path }];
}

function growth(before: Skill[], after: Skill[]): TokenCost {
  const [earlier, later] = [before.map(tokenCost), after.map(tokenCost)];
  const sum = (costs: TokenCost[], key: keyof TokenCost) =>
    costs.reduce((total, cost) => total + cost[key], 0);
  const of = (key: keyof TokenCost) => sum(later, key) - sum(earlier, key);
  return { always: of('always'), onUse: of('onUse'), onDemand: of('onDemand') };
}
