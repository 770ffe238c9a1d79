import { posix } from 'node:path';
import type { FileSource } from '../../files/file-source.ts';
import { isLicenseFile } from '../../model/license-names.ts';
import { ancestorsOf, isWithin } from '../../model/paths.ts';
import { skillFolder, UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { expectedFiles, type LockedSource } from '../../pins/lock.ts';
import { describeSource, type PinnedSource } from '../../pins/manifest.ts';
import { licenseFacts } from '../../pins/licenses.ts';
import { notices } from '../../validate/notices.ts';
import { upstreamLicenseRestricted } from '../../validate/rules/upstream-license-restricted.ts';
import { upstreamUnlicensed } from '../../validate/rules/upstream-unlicensed.ts';
import { fetchedSnapshot } from '../../sources/fetch/fetch-source.ts';
import type { Workspace } from '../workspace.ts';
import { skillFinder } from '../../sources/choose/names.ts';
import type { SourceSkill } from '../../sources/fetch/snapshot.ts';

/** A relative path that climbs, a `[[wikilink]]`, or a hyphenated name in backticks or after a plugin's prefix. */
const REFERENCE = /(\.\.\/[^\s"'`<>()[\]]+)|\[\[([^\s[\]|#]+)|(?:`|\w:)(\w+-[\w-]+)/g;

async function warnOfLicenses(
  { tell }: Workspace,
  library: FileSource,
  pinned: PinnedSource,
  locked: LockedSource,
): Promise<void> {
  const source = describeSource(pinned);
  const facts = await licenseFacts(library, source, locked);
  const warnings = notices(facts, [upstreamUnlicensed, upstreamLicenseRestricted]);
  for (const [at, { message, hint }] of warnings.entries())
    tell(`warning: ${message}${hint === warnings[at + 1]?.hint ? '' : `\n  ${hint}`}`);
  const hasText = (files: { path: string }[]) => files.some(({ path }) => isLicenseFile(path));
  const saysOwn = locked.skills.every((skill) => skill.license || hasText(skill.files));
  if (source.license && !hasText(locked.licenseFiles) && !saysOwn)
    tell(
      `warning: The source "${source.name}" has no licence file to copy. Check that ${source.license} is right.`,
    );
}

/** Warns of each vendored skill that points at one of `siblings` which the library does not have. */
export async function warnOfSiblings(
  { tell }: Workspace,
  library: FileSource,
  locked: LockedSource,
  siblings: Iterable<string>,
): Promise<void> {
  const absent = new Set(siblings);
  for (const { name } of locked.skills) absent.delete(name);
  if (absent.size === 0) return;
  for (const location of library.files.keys()) {
    if (location.endsWith('/SKILL.md') && !isWithin(UPSTREAM_FOLDER, location))
      absent.delete(posix.basename(posix.dirname(location)));
  }

  for (const skill of locked.skills.filter(({ plugin }) => !plugin)) {
    const { name } = skill;
    const folder = skillFolder(locked.slug, name);
    const needed = new Set<string>();
    for (const location of expectedFiles(skill).map(({ path }) => `${folder}/${path}`)) {
      if (!/\.md$/i.test(location) || !library.files.has(location)) continue;
      for (const [, path, wikilink, mention] of new TextDecoder()
        .decode(await library.read(location))
        .matchAll(REFERENCE)) {
        const outside = path && posix.relative(`/${folder}`, posix.join('/', location, '..', path));
        const names = outside?.startsWith('..') ? outside.split(/[/#?]/) : [wikilink, mention];
        const sibling = names.find((part) => part !== undefined && absent.has(part));
        if (sibling) needed.add(sibling);
      }
    }
    if (needed.size === 0) continue;
    const [quoted, verb] = [
      [...needed].map((sibling) => `"${sibling}"`).join(', '),
      needed.size > 1 ? 'are' : 'is',
    ];
    tell(
      `warning: "${name}" refers to ${quoted}, which ${verb} not vendored.\n  To bring ${verb === 'is' ? 'it' : 'them'} too: skillsite vendor add ${locked.origin} ${[...needed].join(' ')}`,
    );
  }
}

/** After a fetch, while what else the source offers is known. `library` is as the command leaves it. */
export async function adviseAfterFetch(
  workspace: Workspace,
  source: PinnedSource,
  locked: LockedSource,
  library: FileSource,
): Promise<void> {
  const snapshot = await fetchedSnapshot(workspace, source);
  if (!snapshot) return;
  await warnOfLicenses(workspace, library, source, locked);
  const offered = await snapshot.skillsUnder(source.path);
  const skillsCalled = skillFinder(offered);
  const taken = new Set(locked.skills.flatMap(({ from, plugin }) => (plugin ? [] : from)));
  const whole = locked.skills.flatMap(({ plugin }) => plugin?.name ?? []);
  const comesAlong = ({ from, plugins }: SourceSkill) =>
    plugins.some((name) => whole.includes(name)) ||
    [from, ...ancestorsOf(from)].some((place) => taken.has(place));
  await warnOfSiblings(
    workspace,
    library,
    locked,
    offered.map(({ name }) => name).filter((name) => !skillsCalled(name).some(comesAlong)),
  );
}
