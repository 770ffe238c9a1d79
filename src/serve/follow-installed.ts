import { existsSync, watch, type FSWatcher } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { isLoadedBy } from '../installed/installed-skills.ts';
import { readInstalled, type Installed } from '../installed/read-installed.ts';
import { rowOf, type Agent } from '../model/agents.ts';
import type { Library } from '../model/library.ts';
import type { Follower } from './follow-library.ts';

/** An installer writes many folders in a row. */
const SETTLE_MILLISECONDS = 100;

/** Keeps a reading of what agents load up to date. It is spread over many folders, so any change has it all listed again. */
export async function followInstalled<Reading>(
  folder: string,
  agent: Agent | undefined,
  { cache, read, failed, onError }: Follower<Reading>,
) {
  const watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;

  function notice(): void {
    clearTimeout(timer);
    timer = setTimeout(refresh, SETTLE_MILLISECONDS);
  }
  /** What is not there yet, or is replaced on each save, is seen from the nearest folder above it. */
  function watchFor(path: string): FSWatcher {
    let above = dirname(path);
    while (!existsSync(above)) above = dirname(above);
    const [next = ''] = relative(above, path).split(sep);
    return watch(above, (_, name) => (name ?? next) === next && notice());
  }
  function rewatch({ folders, files }: Installed['inputs']): void {
    for (const watcher of watchers.splice(0)) watcher.close();
    if (isStopped) return;
    try {
      for (const path of [...folders, ...files]) watchers.push(watchFor(path).on('error', onError));
      for (const path of folders.filter(existsSync))
        watchers.push(watch(path, { recursive: true }, notice).on('error', notice));
    } catch (error) {
      onError(error);
    }
  }
  async function readAgain(): Promise<Reading> {
    try {
      const installed = await readInstalled(folder, { agent, cache });
      rewatch(installed.inputs);
      return await read(asCatalog(installed));
    } catch (error) {
      return failed(error);
    }
  }
  function refresh(): void {
    latest = latest.then(readAgain);
  }
  function stop(): void {
    isStopped = true;
    clearTimeout(timer);
    rewatch({ folders: [], files: [] });
  }

  let latest = readAgain();
  await latest;
  return { latest: () => latest, refresh, stop };
}

/** An agent loads an internal skill like any other, and this catalog is private. */
function asCatalog({ library, skills, agents }: Installed): Library {
  for (const skill of library.skills) {
    const copies = skills.filter((each) => each.skill === skill);
    const loading = agents.filter((agent) => copies.some((each) => isLoadedBy(each, agent)));
    skill.internal = false;
    skill.installed = {
      paths: copies.flatMap(({ paths }) => paths),
      loadedBy: loading.map((agent) => rowOf(agent).label),
    };
  }
  library.facts = library.facts.filter(({ kind }) => kind !== 'private-folder');
  return library;
}
