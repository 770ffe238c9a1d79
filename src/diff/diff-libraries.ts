import pMap from 'p-map';
import { inspectSkillAlone, inspectUnlisted } from '../capabilities/inspect.ts';
import type { Library } from '../model/library.ts';
import type { Plugin } from '../model/plugin.ts';
import type { Skill } from '../model/skill.ts';
import { compareText } from '../model/text.ts';
import { tokenCost, type TokenCost } from '../model/tokens.ts';
import { fileChanges } from './file-changes.ts';
import { guardrailChanges } from './guardrails.ts';
import { summarised, type Change, type LibraryDiff, type SkillDiff } from './library-diff.ts';
import { pairSkills, type Pair } from './pair-skills.ts';
import { pairedBy } from './pairing.ts';
import { pinChanges } from './pin-changes.ts';
import { pluginChanges } from './plugin-changes.ts';
import { powerChanges } from './powers.ts';
import { forReview } from './review.ts';
import { collectionChanges, settingChanges } from './setting-changes.ts';
import { textChanges } from './text-changes.ts';
import { unitOf } from '../pins/layout.ts';

/** Bounds the files that are in memory together. */
const SKILLS_AT_ONCE = 128;

/** What changed in meaning from one library to the other. With `only`, in those skills and plugins alone. */
export async function diffLibraries(
  before: Library,
  after: Library,
  only?: ReadonlySet<Skill | Plugin>,
): Promise<LibraryDiff> {
  const isWanted = (item?: Skill | Plugin) => item !== undefined && (only?.has(item) ?? true);
  const pairs = pairSkills(before, after).filter((pair) => Object.values(pair).some(isWanted));
  const compared = await pMap(pairs, (pair) => diffSkill(pair, before, after), {
    concurrency: SKILLS_AT_ONCE,
  });
  const unlisted = only ? [] : await unlistedChanges(before, after);
  const skills = [...compared, ...unlisted].filter((skill) => skill !== undefined);
  return summarised({
    version: 1,
    settings: forReview([
      ...collectionChanges(before, after, isWanted),
      ...(only ? [] : settingChanges(before, after)),
    ]),
    pins: only ? [] : await pinChanges(before, after),
    skills: skills.sort((a, b) => compareText(a.name, b.name) || compareText(a.path, b.path)),
    plugins: await pluginChanges(before, after, isWanted),
    tokens: {
      before: growth([], before.skills.filter(isWanted)),
      after: growth([], after.skills.filter(isWanted)),
    },
  });
}

/** Undefined where nothing in it changed. */
export async function diffSkill(
  pair: Pair,
  earlier: Library,
  later: Library,
): Promise<SkillDiff | undefined> {
  const { before, after, overriddenBy } = pair;
  const skill = after ?? before;
  const { files, scripts, told } = await fileChanges(
    { library: earlier, files: before?.received },
    { library: later, files: after?.received },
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
    plugins: skill.plugins,
    ...(skill.vendored && skill.slug !== skill.name && { source: skill.vendored.source.slug }),
    overriddenBy: overriddenBy?.path ?? null,
    patch: skill.vendored?.patch === undefined ? null : `${unitOf(skill.path)}.patch`,
    changes: forReview(
      changes,
      before && inspectSkillAlone(earlier, before),
      after && inspectSkillAlone(later, after),
      { scripts: told, entry: after?.entry.location },
    ),
    files,
    tokens: growth(before ? [before] : [], after ? [after] : []),
  };
}

/** A skill that the library does not list goes by its folder. */
function unlistedChanges(earlier: Library, later: Library): Promise<(SkillDiff | undefined)[]> {
  const pairs = pairedBy(earlier.unlisted, later.unlisted, [({ path }) => path]);
  return pMap(pairs, async ({ before, after }): Promise<SkillDiff | undefined> => {
    const { files, scripts, told } = await fileChanges(
      { library: earlier, files: before?.received },
      { library: later, files: after?.received },
    );
    const path = (after ?? before)?.path;
    if (!path || files.length === 0) return undefined;
    const [from, to] = [before && inspectUnlisted(earlier, before), after && inspectUnlisted(later, after)];
    return {
      name: `./${path}`,
      status: !before ? 'added' : !after ? 'removed' : 'changed',
      previousName: null,
      path,
      layer: 'library',
      plugins: [],
      overriddenBy: null,
      patch: null,
      changes: forReview(after ? scripts : [], from, to, { scripts: told }),
      files,
      tokens: growth([], []),
    };
  });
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
