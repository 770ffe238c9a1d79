import type { ContentCache } from '../cache/content-cache.ts';
import { blobReader } from '../git/blob-reader.ts';
import { OFFLINE, readCommits, storedFiles, type Commit } from '../git/commit-log.ts';
import type { History } from '../git/history.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { Library } from '../model/library.ts';
import { commitSteps, type CommitSteps, type Context } from './commit-steps.ts';
import { pastSettings, type PastSettings } from './past-settings.ts';
import { PastTree } from './past-tree.ts';

const COMMITS_AT_ONCE = 250;
/** Ends the walk in a repository where few commits touch a skill. */
const MOST_COMMITS = 5000;
/** Ends it in a partial clone, which has the files of hardly any commit. */
const MOST_UNREADABLE = 10;

export interface Checkout extends Pick<History, 'head' | 'isShallow' | 'prefix'> {
  folder: string;
}

/** A commit with no `read` could not be read. `'start'` comes last, if the walk reached the library's first commit. */
export type Visit = { commit: Commit; read?: CommitSteps } | 'start';

/** The commits of the main line, newest first. Each is read once, and then comes from the cache. */
export async function* walkCommits(
  { folder, head, isShallow, prefix }: Checkout,
  library: Library,
  cache: ContentCache,
): AsyncGenerator<Visit> {
  const blobs = blobReader(folder, OFFLINE);
  const { exclude, skeleton } = library.config;
  const settings = new Map<string | undefined, Promise<PastSettings>>();
  const context: Context = {
    name: library.name,
    cache,
    read: blobs.read,
    today: { exclude, skeleton },
    settingsIn(file) {
      const known = settings.get(file?.id) ?? pastSettings(file, blobs.read);
      settings.set(file?.id, known);
      return known;
    },
  };
  const scope = JSON.stringify([prefix, library.name, context.today]);
  let tree: PastTree | undefined;
  async function stepsOf(commit: Commit): Promise<CommitSteps> {
    const files = tree ? undefined : await storedFiles(folder, commit.id);
    tree ??= files && new PastTree(files);
    if (!tree) throw new SkillsiteError(`git cannot list ${commit.id}.`, 'Fetch the repository again.');
    return commitSteps(commit, tree, context);
  }

  let [start, unreadable]: [string | undefined, number] = [head, 0];
  try {
    for (let walked = 0; walked < MOST_COMMITS; walked += COMMITS_AT_ONCE) {
      const commits: Commit[] | undefined = start ? await commitsFrom(start) : [];
      if (!commits) return;
      for (const commit of commits) {
        // The oldest commit of a shallow clone seems to add every skill.
        if (isShallow && !commit.parent) return;
        const read = await cache
          .remember(['history', commit.id, commit.parent ?? '', scope], () => stepsOf(commit))
          .catch((error: unknown) => {
            if (!(error instanceof SkillsiteError)) throw error;
            return undefined;
          });
        tree?.undo(commit);
        yield { commit, read };
        if (!read && ++unreadable === MOST_UNREADABLE) return;
      }
      if (commits.length < COMMITS_AT_ONCE) return yield 'start';
      start = commits.at(-1)?.parent;
    }
  } finally {
    await blobs.close();
  }

  async function commitsFrom(id: string): Promise<Commit[] | undefined> {
    const key: [string, ...string[]] = ['commits', id, prefix];
    const known = isShallow ? undefined : (cache.get(key) as Commit[] | undefined);
    const commits = known ?? (await readCommits(folder, id, COMMITS_AT_ONCE));
    // A shallow clone's log grows when it is deepened.
    if (!known && commits && !isShallow) cache.set(key, commits);
    return commits;
  }
}
