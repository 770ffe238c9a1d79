import { posix } from 'node:path';
import type { ContentCache } from '../cache/content-cache.ts';
import { maskSecrets } from '../model/secrets.ts';
import type { Words } from '../diff/changed-words.ts';
import type { SkillDiff } from '../diff/library-diff.ts';
import { ignoredByFiles } from '../git/ignore-files.ts';
import type { Commit } from '../git/commit-log.ts';
import { nameFinder } from '../library/published/private-text.ts';
import { textWithoutCredentials } from '../library/published/without-credentials.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { compareText } from '../model/text.ts';
import type { CommitSteps, Step } from './commit-steps.ts';
import { Lineage, type Fate } from './lineage.ts';
import { walkCommits, type Checkout } from './walk-commits.ts';

const DEFAULT_CHANGES = 200;

/** What one commit did to one skill. */
export interface PastChange {
  diff: SkillDiff;
  versionBefore?: string;
  version?: string;
  /** What it is today, or what took its place. */
  skill?: Skill;
}

export interface PastCommit extends Pick<Commit, 'id' | 'time'> {
  /** Unset where it may speak of something private. */
  subject?: string;
  changes: PastChange[];
}

export interface PublishedHistory {
  /** Newest first. */
  commits: PastCommit[];
  /** Whether it goes back to the library's first commit. */
  reachesStart: boolean;
  /** How many commits were passed over, since their files are missing or their config cannot be read. */
  unreadable: number;
}

/** The newest changes that were public when they were made, to skills that are not private now. */
export async function publishedHistory(
  checkout: Checkout,
  whole: Library,
  published: PublishedLibrary,
  cache: ContentCache,
): Promise<PublishedHistory> {
  const { history: setting } = published.config;
  let room = typeof setting === 'object' ? setting.changes : DEFAULT_CHANGES;
  const isIgnored = ignoredByFiles(checkout.folder);
  // What git ignores today was committed by mistake, whether or not it is still on this disk.
  const isPrivate = (location: string) =>
    published.isHidden(location) || (!whole.locations.has(location) && isIgnored(location, false));
  // Read through the library too, so that a build sees a change to the rules.
  await Promise.all([...whole.locations].filter((at) => posix.basename(at) === '.gitignore').map(whole.read));
  const lineage = new Lineage(whole, published, isPrivate);
  const history: PublishedHistory = { commits: [], reachesStart: false, unreadable: 0 };
  for await (const visit of walkCommits(checkout, published, cache)) {
    if (visit === 'start') history.reachesStart = true;
    else if (!visit.read) history.unreadable++;
    else {
      const commit = publicPartOf(visit.commit, visit.read, lineage, isPrivate);
      const changes = commit.changes.slice(0, room);
      if (changes.length > 0) history.commits.push({ ...commit, changes });
      room -= commit.changes.length;
      if (room < 0) break;
    }
  }
  // Last, since an older commit may show that a name in a newer message was private.
  const finders = [published.namesPrivate, nameFinder([...lineage.hiddenNames])];
  // Words are often taken out because they were private. Branches and files have names such as `fix-payroll`.
  const tellsOfPrivate = (text = '') =>
    textWithoutCredentials(text) !== text || finders.some((finds) => finds(text.replaceAll('-', ' ')));
  for (const commit of history.commits) {
    if (tellsOfPrivate(commit.subject)) commit.subject = undefined;
    for (const change of commit.changes) change.diff = openPartOf(change.diff, tellsOfPrivate);
  }
  return history;
}

function publicPartOf(
  { id, time, subject, files }: Commit,
  { steps, touchesPrivate }: CommitSteps,
  lineage: Lineage,
  isPrivate: (location: string) => boolean,
): PastCommit {
  const fates = lineage.follow(steps);
  const shown = steps.map((step, index) => changeOf(step, fates[index] ?? 'hidden', isPrivate));
  const changes = shown
    .flatMap((change) => change ?? [])
    .sort((a, b) => compareText(a.diff.name, b.diff.name));
  const isWhole = steps.every(({ diff }, index) => diff === shown[index]?.diff);
  const isPublic = isWhole && !touchesPrivate && !files.some(({ path }) => isPrivate(path));
  return { id, time, subject: isPublic ? maskSecrets(subject) : undefined, changes };
}

function changeOf(
  { before, after, diff }: Step,
  fate: Fate,
  isPrivate: (location: string) => boolean,
): PastChange | undefined {
  if (!diff || fate === 'hidden') return undefined;
  const skill = fate === 'gone' ? undefined : fate;
  // A folder of the skill may have been made private since. Any of the changes could then tell of it.
  const folders = [before, after, skill].flatMap((side) => side?.path ?? []);
  const files = diff.files.filter(
    ({ path }) => !folders.some((folder) => isPrivate(posix.join(folder, path))),
  );
  const isWhole = files.length === diff.files.length;
  if (!isWhole && files.length === 0 && diff.status === 'changed') return undefined;
  return {
    diff: isWhole
      ? diff
      : { ...diff, changes: [], files: files.map(({ path, status }) => ({ path, status })) },
    versionBefore: before?.version,
    version: after?.version,
    skill,
  };
}

/** Leaves out the values, files and words that tell of something private. Such a passage still counts. */
function openPartOf(diff: SkillDiff, tellsOfPrivate: (text?: string) => boolean): SkillDiff {
  const changes = diff.changes.map((change) => {
    const keys = (['subject', 'detail', 'before', 'after'] as const).filter((key) =>
      tellsOfPrivate(change[key]),
    );
    return { ...change, ...Object.fromEntries(keys.map((key) => [key, '…'])) };
  });
  const without = (words: Words[], side: Words['status']) =>
    words.flatMap(({ text, status }) => (status === side ? [] : text)).join(' ');
  const files = diff.files
    .filter(({ path, movedFrom }) => !tellsOfPrivate(path) && !tellsOfPrivate(movedFrom))
    .map((file) => ({
      ...file,
      passages: file.passages?.map(({ line, words }) => ({
        line,
        words:
          tellsOfPrivate(without(words, 'added')) || tellsOfPrivate(without(words, 'removed')) ? [] : words,
      })),
    }));
  return { ...diff, changes, files };
}
