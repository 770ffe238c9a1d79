import { posix } from 'node:path';
import type { ContentCache } from '../cache/content-cache.ts';
import { maskSecrets } from '../model/secrets.ts';
import type { SkillDiff } from '../diff/library-diff.ts';
import { ignoredByFiles } from '../git/ignore-files.ts';
import type { Commit } from '../git/commit-log.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { compareText, slugify } from '../model/text.ts';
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
  const names = [...lineage.hiddenNames].map((name) => `-${slugify(name)}-`);
  for (const commit of history.commits) {
    const words = `-${slugify(commit.subject ?? '')}-`;
    if (names.some((name) => words.includes(name)) || published.namesPrivate(commit.subject ?? ''))
      commit.subject = undefined;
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
