import { diffSkill } from '../diff/diff-libraries.ts';
import type { SkillDiff } from '../diff/library-diff.ts';
import { pairSkills } from '../diff/pair-skills.ts';
import type { Commit, StoredFile } from '../git/commit-log.ts';
import { generatedAmong } from '../library/discover/received.ts';
import { excludeMatcher } from '../library/path-matcher.ts';
import { publishedLibrary } from '../library/published/published-library.ts';
import { CONFIG_FILE, type Config } from '../model/config.ts';
import type { Library } from '../model/library.ts';
import { isNeverPublished } from '../model/never-published.ts';
import { ancestorsOf, isWithin } from '../model/paths.ts';
import type { Skill } from '../model/skill.ts';
import { filesAt, pastLibrary, type Reading } from './past-library.ts';
import type { PastSettings } from './past-settings.ts';
import type { PastTree } from './past-tree.ts';
import { touchedPlaces } from './touched-skills.ts';

/** A skill on one side of a commit. */
export interface Side extends Pick<Skill, 'name' | 'path' | 'version'> {
  /** The location of its SKILL.md. */
  entry: string;
  isPublished: boolean;
}

/** Which skill became which. `diff` compares only what was published on each side. */
export interface Step {
  before?: Side;
  after?: Side;
  diff?: SkillDiff;
}

/** All that history needs of a commit. It holds private names, so it reaches no page as it is. */
export interface CommitSteps {
  steps: Step[];
  /** Whether it also changed something that was not published, which its message may speak of. */
  touchesPrivate: boolean;
}

export interface Context extends Reading {
  today: Pick<Config, 'exclude' | 'skeleton'>;
  settingsIn(config: StoredFile | undefined): Promise<PastSettings>;
}

const isPlain = (file?: StoredFile) => !file || file.mode.startsWith('100');

/** Reads only the skills that the commit touched. It takes `tree` from after the commit to before it. */
export async function commitSteps(commit: Commit, tree: PastTree, context: Context): Promise<CommitSteps> {
  const config = tree.files.get(CONFIG_FILE);
  const configChange = commit.files.find(({ path }) => path === CONFIG_FILE);
  const earlier = await context.settingsIn(configChange ? configChange.before : config);
  const later = await context.settingsIn(config);
  const roots = [...(earlier.roots ?? ['skills']), ...(later.roots ?? [])];
  const places = touchedPlaces(commit, tree, roots);
  if (places.size === 0) return { steps: [], touchesPrivate: false };

  const afterFiles = filesAt(tree, places, later.roots);
  tree.undo(commit);
  const beforeFiles = filesAt(tree, places, earlier.roots);
  // A link is not followed. It is left out on both sides, so that a file which became one does not seem removed.
  const links = [...beforeFiles, ...afterFiles].flatMap(([path, file]) => (isPlain(file) ? [] : [path]));
  const exclude = [...new Set([...context.today.exclude, ...earlier.exclude, ...later.exclude])];
  const load = (files: typeof afterFiles, { roots }: PastSettings) =>
    pastLibrary(
      new Map([...files].filter(([path]) => !links.some((link) => isWithin(link, path)))),
      { roots, exclude, skeleton: context.today.skeleton },
      context,
    );
  const [before, after] = await Promise.all([load(beforeFiles, earlier), load(afterFiles, later)]);
  const [was, is] = [publicPartOf(before), publicPartOf(after)];

  const steps: Step[] = [];
  for (const pair of pairSkills(before, after).filter(({ overriddenBy }) => !overriddenBy)) {
    const shown = { before: was.skillOf(pair.before), after: is.skillOf(pair.after) };
    const isShown = pair.after ? shown.after : shown.before;
    const diff = isShown && (await diffSkill(shown, was.library, is.library));
    steps.push({ before: sideOf(pair.before, shown.before), after: sideOf(pair.after, shown.after), diff });
  }
  const isExcluded = excludeMatcher(exclude);
  const isGenerated = generatedAmong([...beforeFiles.keys(), ...afterFiles.keys()]);
  const touchesPrivate = commit.files.some(({ path, before, after }) => {
    if (isNeverPublished(path) || isExcluded(path)) return true;
    if (isGenerated(path)) return false;
    const isInSkill = [path, ...ancestorsOf(path)].some((place) => places.has(place));
    return isInSkill && ((before && !was.files.has(path)) || (after && !is.files.has(path)));
  });
  return { steps, touchesPrivate };
}

function publicPartOf(whole: Library) {
  const library = publishedLibrary(whole);
  const byPath = new Map(library.skills.map((skill) => [skill.path, skill]));
  const files = library.skills.flatMap((skill) => [skill, ...skill.overrides]).flatMap(({ files }) => files);
  return {
    library,
    files: new Set(files.map(({ location }) => location)),
    skillOf: (skill?: Skill) => skill && byPath.get(skill.path),
  };
}

function sideOf(skill: Skill | undefined, published: Skill | undefined): Side | undefined {
  if (!skill) return undefined;
  const { name, path, entry } = skill;
  return {
    name,
    path,
    entry: entry.location,
    version: published?.version,
    isPublished: published !== undefined,
  };
}
