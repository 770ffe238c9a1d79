import { posix } from 'node:path';
import type { FileSource } from '../../files/file-source.ts';
import { textOf, type JsonNode } from '../../files/json-tree.ts';
import type { LibraryPath } from '../../model/paths.ts';
import type { JsonReader } from '../plugins/json-reader.ts';

const itemsOf = (node: JsonNode | undefined, key: string) => node?.members?.get(key)?.items ?? [];

const CLIENT_LOCK = 'skills-lock.json';

/** The names of the skills in each installer's lock: ours, and that of `npx skills`. */
const NAMES_IN_LOCK: Record<string, (top?: JsonNode) => string[]> = {
  'skillsite.install.lock.json': (top) =>
    itemsOf(top, 'sources')
      .flatMap((source) => itemsOf(source, 'skills'))
      .flatMap((skill) => textOf(skill, 'name') ?? []),
  [CLIENT_LOCK]: (top) =>
    [...(top?.members?.get('skills')?.members ?? [])].flatMap(([name, skill]) =>
      // An author may install the library's own skills, to try them.
      /^\.(\/|$)/.test(textOf(skill, 'source') ?? '')
        ? []
        : [name, name.toLowerCase().replace(/[^\w.]+/g, '-')],
    ),
};

export const isInstallerLock = (location: LibraryPath) =>
  location.endsWith('lock.json') && Object.hasOwn(NAMES_IN_LOCK, posix.basename(location));

/** The project, and the skill's name, of a file in an agent's folder such as `.claude/skills`. */
const IN_AGENT_FOLDER = /^(.*?\/)??\.[^/]+\/(?:[^/]+\/)?skills\/([^/]+)\//;

/** Tells whether an installer put a file there, for this repository's own agents. Such a skill is another library's. */
export async function installedAmong(
  source: FileSource,
  read: JsonReader,
): Promise<(location: LibraryPath) => boolean> {
  /** From each skill's project and name to the name of its lock. */
  const installed = new Map<string, string>();
  for (const lock of [...source.files.keys()].filter(isInstallerLock)) {
    const { top } = await read(lock);
    // A merge conflict in a lock must not hand its skills to the library.
    const names = top ? NAMES_IN_LOCK[posix.basename(lock)]?.(top) : await stringsIn(source, lock);
    for (const name of names ?? [])
      installed.set(posix.join(posix.dirname(lock), name), posix.basename(lock));
  }
  if (installed.size === 0) return () => false;
  function lockOf(location = '') {
    const [, project = '', name] = IN_AGENT_FOLDER.exec(location) ?? [];
    return name && installed.get(project + name);
  }
  // The `skills` client links other folders to its copy, and writes through a link from an agent's folder.
  const linked = new Set(
    [...source.files].flatMap(([location, { realPath }]) => {
      if (!realPath) return [];
      return lockOf(realPath) ? location : lockOf(location) === CLIENT_LOCK ? realPath : [];
    }),
  );
  return (location) => Boolean(lockOf(location)) || linked.has(location);
}

async function stringsIn(source: FileSource, location: LibraryPath): Promise<string[]> {
  return new TextDecoder().decode(await source.read(location).catch(() => undefined)).split('"');
}
