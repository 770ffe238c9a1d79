import { posix } from 'node:path';
import { limits } from '../model/limits.ts';
import { compareText } from '../model/text.ts';
import type { FileEntry, FileSource, SkippedEntry } from './file-source.ts';
import { isWithin, pathFrom } from '../model/paths.ts';

const MOST_HOPS = 40;

/** A listing in which symbolic links are not followed yet. */
export interface Tree extends Omit<FileSource, 'files'> {
  files: Map<string, FileEntry>;
  /** From each link's path to its target, as stored. */
  links: Map<string, string>;
}

/**
 * Follows links within the listing and never on disk, so a link can reach nothing that is
 * ignored or outside, and a folder, a commit and an archive behave alike.
 */
export function treeSource({ files: realFiles, links, read, ...tree }: Tree): FileSource {
  const linked = new Map<string, FileEntry>();
  const skipped = [...tree.skipped];
  const filePaths = links.size > 0 ? [...realFiles.keys()].sort() : [];
  const linkPaths = [...links.keys()].sort();
  const followedFromInside = new Set<string>();

  function mount(path: string, link: string): SkippedEntry['reason'] | undefined {
    const target = resolve(link, links);
    if (target === undefined) return 'link-broken';
    if (target === '..') return 'link-leads-out';
    const file = realFiles.get(target);
    if (file) return void linked.set(path, { ...file, realPath: target });
    if (isWithin(target, link)) return undefined;
    if (path !== link) {
      // Following a link once from inside other links ends every loop and bounds the fan-out.
      if (followedFromInside.has(link)) return undefined;
      followedFromInside.add(link);
    }
    const [innerFiles, innerLinks] = [under(target, filePaths), under(target, linkPaths)];
    if (linked.size + innerFiles.length > limits.linkedFiles) return 'too-many-links';
    for (const realPath of innerFiles) {
      const inner = realFiles.get(realPath);
      if (inner) linked.set(`${path}/${pathFrom(target, realPath)}`, { ...inner, realPath });
    }
    const reasons = innerLinks.map((inner) => mount(`${path}/${pathFrom(target, inner)}`, inner));
    if (reasons.includes('too-many-links')) return 'too-many-links';
    return innerFiles.length + innerLinks.length > 0 ? undefined : 'link-broken';
  }

  for (const link of linkPaths) {
    const reason = mount(link, link);
    if (reason) skipped.push({ path: link, reason });
  }
  const files = new Map([...realFiles, ...linked].sort(([left], [right]) => compareText(left, right)));
  return {
    ...tree,
    files,
    skipped: skipped.sort((left, right) => compareText(left.path, right.path)),
    async read(path) {
      const entry = files.get(path);
      if (!entry) throw new Error(`${path} is not in ${tree.label}.`);
      return read(entry.realPath ?? path);
    },
  };
}

/** Those of the sorted `paths` that lie in `folder`. They are next to each other, and `0` follows `/`. */
function under(folder: string, paths: string[]): string[] {
  function firstFrom(bound: string): number {
    let [low, high] = [0, paths.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((paths[middle] ?? '') < bound) low = middle + 1;
      else high = middle;
    }
    return low;
  }
  return folder === '.' ? paths : paths.slice(firstFrom(`${folder}/`), firstFrom(`${folder}0`));
}

/** The path with no link left in it; `..` when it leaves the tree, and undefined for a loop. */
function resolve(path: string, links: Map<string, string>): string | undefined {
  const done: string[] = [];
  const pending = path.split('/');
  let hops = 0;
  for (let part = pending.shift(); part !== undefined; part = pending.shift()) {
    if (part === '' || part === '.') continue;
    if (part === '..') {
      if (done.pop() === undefined) return '..';
      continue;
    }
    const target = links.get([...done, part].join('/'));
    if (target === undefined) done.push(part);
    else if (posix.isAbsolute(target) || /^[a-z]:/i.test(target)) return '..';
    else if (++hops > MOST_HOPS) return undefined;
    else pending.unshift(...target.split('/'));
  }
  return done.join('/') || '.';
}
