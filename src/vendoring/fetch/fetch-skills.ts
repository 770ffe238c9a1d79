import type { FileSource } from '../../files/file-source.ts';
import { ancestorsOf } from '../../model/paths.ts';
import { SITE_MARKER } from '../../files/folder-source.ts';
import { readFolder, type Files } from '../../files/memory-source.ts';
import { isSafePath } from '../../files/safe-path.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { limits } from '../../model/limits.ts';
import { closest, formatBytes, formatCount } from '../../model/text.ts';
import { isFinderLitter } from '../../pins/drift.ts';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import { MANIFEST_FILE } from '../../pins/layout.ts';
import { describeSource, shortPin, type PinnedSource } from '../../pins/manifest.ts';
import { snapshotAt } from './fetch-source.ts';
import { frontmatterText } from './frontmatter-text.ts';
import { inParallel } from '../in-parallel.ts';
import type { OfferedSkill } from './snapshot.ts';
import type { Workspace } from '../store/workspace.ts';

export interface FetchedSkill {
  from: string;
  files: Files;
  /** What could not be copied as the author meant it. */
  warnings: string[];
}

/** A vendored skill lies at `upstream/<source>/<skill>`. */
const SKILL_DEPTH = 3;
const TOO_DEEP = `would lie more than ${limits.folderDepth} folders deep`;
const LFS_POINTER = 'version https://git-lfs.github.com/spec/v1';

/** The named skills, as the source has them at its pin. */
export async function fetchSkills(
  workspace: Workspace,
  source: PinnedSource,
  names: string[],
): Promise<Map<string, FetchedSkill>> {
  if (names.length === 0) return new Map();
  const offered = await (await snapshotAt(workspace, source)).skillsUnder(source.path);
  const where = `${describeSource(source).name} at ${shortPin(source.pin)}`;
  const missing = names.filter((name) => !offered.has(name));
  const byOwnName = missing.length > 0 ? await byFrontmatterName(source, offered) : offered;
  const unknown = missing.filter((name) => !byOwnName.has(name));
  if (unknown.length > 0) {
    const listed = workspace.sources.find(({ name }) => name === source.name)?.skills ?? [];
    throw notOffered(source, where, unknown, [...offered.keys()], listed);
  }

  // Reads from a commit that are asked for together share one process; a server is asked for a few at a time.
  const width = source.kind === 'git' ? 500 : 8;
  const fetchOne = async (name: string) =>
    [name, await readOnly(offered.get(name) ?? byOwnName.get(name) ?? [], `"${name}" in ${where}`)] as const;
  return new Map(await inParallel(names, fetchOne, width));
}

/** A skill is also known by its `name`, where that is unlike its folder. An index has only one name for each. */
async function byFrontmatterName(
  source: PinnedSource,
  offered: Map<string, OfferedSkill[]>,
): Promise<Map<string, OfferedSkill[]>> {
  const named = new Map<string, OfferedSkill[]>();
  const inFolders = [...offered].flatMap(([name, skills]) =>
    skills.filter(({ from }) => source.kind === 'git' || from !== name),
  );
  await Promise.all(
    inFolders.map(async (skill) => {
      const tree = await skill.open();
      const name = tree.files.has('SKILL.md') && frontmatterText(await tree.read('SKILL.md'), 'name');
      if (name) named.set(name, [...(named.get(name) ?? []), skill]);
    }),
  );
  return named;
}

function notOffered(
  source: PinnedSource,
  where: string,
  names: string[],
  offered: string[],
  listed: string[],
): SkillsiteError {
  const gone = names.filter((name) => listed.includes(name));
  const drop =
    gone.length > 0 ? ` To drop what is gone, run \`skillsite vendor remove ${gone.join(' ')}\`.` : '';
  const meant = closest(names[0] ?? '', offered);
  const choices =
    offered.length > 20
      ? `${offered.sort().slice(0, 20).join(', ')} and more`
      : offered.sort().join(', ') || 'none';
  return new SkillsiteError(
    `${where} has no skill ${names.map((name) => `"${name}"`).join(' or ')}${source.path ? ` under ${source.path}` : ''}.`,
    `${meant ? `Did you mean "${meant}"?` : `It has ${choices}.`}${drop}`,
  );
}

/** Repositories often keep copies of a skill for several harnesses; only copies that differ need a choice. */
async function readOnly(places: OfferedSkill[], label: string): Promise<FetchedSkill> {
  const candidates = places.some(({ listed }) => listed) ? places.filter(({ listed }) => listed) : places;
  const [first, ...copies] = await Promise.all(
    candidates.map(async (skill) => ({ from: skill.from, ...(await readSkill(await skill.open(), label)) })),
  );
  if (first && copies.every((copy) => identical(fingerprints(copy.files), fingerprints(first.files))))
    return first;
  throw new SkillsiteError(
    `${label} is ambiguous: it is at ${candidates.map(({ from }) => from).join(' and ')}.`,
    `Name the folder to take it from with --path, or as "path" in ${MANIFEST_FILE}.`,
  );
}

async function readSkill(tree: FileSource, label: string): Promise<Omit<FetchedSkill, 'from'>> {
  const refuse = (fault: string) =>
    new SkillsiteError(
      `${label} is refused: ${fault}.`,
      'Leave that skill out, or ask its owner to mend it.',
    );
  const warnings = tree.skipped.map(({ path, reason }) => {
    if (reason === 'link-leads-out') throw refuse(`the link ${path} leads out of the source`);
    if (reason === 'too-many-links') throw refuse(`links such as ${path} add too many files`);
    if (reason === 'too-deep') throw refuse(`${path} ${TOO_DEEP}`);
    return `${path} is a ${reason === 'submodule' ? 'submodule' : 'broken link'}, and is left out.`;
  });

  // A library never reads these folders, so they could not be verified.
  const unread = new Set(
    [...tree.files.keys()].flatMap((path) => /^(.*?\/)??node_modules(\/|$)/.exec(path)?.[0] ?? []),
  );
  for (const folder of unread) warnings.push(`${folder} holds installed packages, and is left out.`);
  const kept = [...tree.files].filter(
    ([path]) => !isFinderLitter(path) && !/(^|\/)node_modules(\/|$)/.test(path),
  );

  let total = 0;
  const byFoldedPath = new Map<string, string>();
  for (const [path, { size }] of kept) {
    if (
      !isSafePath(path) ||
      path.split('/').some((name) => name === SITE_MARKER || Buffer.byteLength(name) > 255)
    )
      throw refuse(`the path ${JSON.stringify(path)} is not safe to write`);
    const folders = ancestorsOf(path);
    if (folders.length > limits.folderDepth - SKILL_DEPTH + 1) throw refuse(`${path} ${TOO_DEEP}`);
    const clash = folders.find((folder) => tree.files.has(folder));
    if (clash) throw refuse(`${clash} is both a file and a folder`);
    if (size > limits.fileBytes) throw refuse(`${path} is larger than ${formatBytes(limits.fileBytes)}`);
    if ((total += size) > limits.skillBytes)
      throw refuse(`it is larger than ${formatBytes(limits.skillBytes)}`);
    const twin = byFoldedPath.get(path.normalize().toLowerCase());
    if (twin) warnings.push(`${twin} and ${path} are one file on macOS and Windows.`);
    byFoldedPath.set(path.normalize().toLowerCase(), path);
  }
  if (kept.length > limits.skillFiles)
    throw refuse(`it has more than ${formatCount(limits.skillFiles)} files`);
  if (!byFoldedPath.has('skill.md')) throw refuse('it has no SKILL.md at its top');

  const files = await readFolder({ ...tree, files: new Map(kept) }, '.');
  for (const [path, { bytes }] of files) {
    if (Buffer.from(bytes.subarray(0, LFS_POINTER.length)).toString() === LFS_POINTER)
      warnings.push(`${path} is a Git LFS pointer, not the file that it stands for.`);
  }
  return { files, warnings };
}
