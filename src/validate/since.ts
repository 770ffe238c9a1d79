import pMap from 'p-map';
import type { ContentCache } from '../cache/content-cache.ts';
import { pairSkills } from '../diff/pair-skills.ts';
import type { FileSource } from '../files/file-source.ts';
import { loadLibrary } from '../library/load-library.ts';
import { CONFIG_FILE } from '../model/config.ts';
import { SkillsiteError } from '../model/errors.ts';
import { identityOf, type Finding } from '../model/finding.ts';
import type { Library } from '../model/library.ts';
import type { Skill, SkillFile } from '../model/skill.ts';
import { withLf } from '../pins/fingerprint.ts';
import { sha256 } from '../model/hashes.ts';
import { LOCK_FILE, MANIFEST_FILE } from '../pins/layout.ts';
import { editedPlugins } from './edited-plugins.ts';
import type { Change } from './rule.ts';
import { findingsIn, isAbout, type Standard } from './validate.ts';

interface SinceOptions extends Standard {
  cache?: ContentCache;
}

/**
 * Every finding in the skills that changed since `commit`, and elsewhere only those
 * that are new, each marked as new or not. `skills` are the changed ones and those that have a new finding.
 */
export async function validateSince(
  library: Library,
  commit: FileSource,
  { cache, ...options }: SinceOptions,
): Promise<{ skills: Skill[]; findings: Finding[] }> {
  const before = await libraryBefore(library, commit, cache);
  const byPath = new Map(before.skills.map((skill) => [skill.path, skill]));
  const byName = new Map(before.skills.map((skill) => [skill.name, skill]));
  const changed = new Set<Skill>();
  const edited = new Map<Skill, Skill>();
  async function compare(skill: Skill): Promise<void> {
    const earlier = byPath.get(skill.path) ?? byName.get(skill.name);
    if (earlier && !(await hasSameFiles(skill, library, earlier, before))) edited.set(skill, earlier);
    if (edited.has(skill) || earlier?.entry.location !== skill.entry.location) changed.add(skill);
  }
  await pMap(library.skills, compare, { concurrency: 200 });
  const removed = namesIn(before);
  for (const name of namesIn(library)) removed.delete(name);

  const isInChanged = isAbout([...changed]);
  const wasThere = baselineMatcher(findingsIn(before, options));
  const successors = successorsOf(removed, before, library);
  const change = { edited, removed, successors, editedPlugins: editedPlugins(library, before, edited) };
  const editedAgain = await driftedFurther(library, before);
  const findings = withoutEchoes(findingsIn(library, { ...options, change }))
    .map((finding) => ({ ...finding, isNew: !wasThere(finding) || editedAgain.has(finding.location) }))
    .filter((finding) => finding.isNew || isInChanged(finding));
  const named = new Set(findings.map(({ skill }) => skill?.name));
  return { skills: library.skills.filter((skill) => changed.has(skill) || named.has(skill.name)), findings };
}

function successorsOf(removed: Set<string>, before: Library, library: Library): Change['successors'] {
  // With one of two namesakes gone, the other would take over the bare address.
  const leftNamesake = ({ name, slug, path }: Skill) =>
    slug !== name &&
    !library.skills.some((now) => now.slug === slug || (now.path === path && now.name === name));
  const gone = before.skills.filter(
    (skill) => (removed.has(skill.name) || leftNamesake(skill)) && !skill.internal,
  );
  const pairs = gone.length > 0 ? pairSkills(before, library) : [];
  const became = new Map(pairs.map(({ before, after }) => [before, after?.internal ? undefined : after]));
  return new Map(gone.map((skill) => [skill, became.get(skill)]));
}

/** A second edit of a vendored file gives the same finding as the first, and the file may be in no skill that is shown. */
async function driftedFurther(library: Library, before: Library): Promise<Set<string>> {
  const drifted = library.facts.filter(({ kind }) => kind === 'file-drift' || kind === 'patch-drift');
  const hashIn = (from: Library, location: string) =>
    from.read(location).then(
      (bytes) => sha256(withLf(bytes)),
      () => undefined,
    );
  const changed = await pMap(
    drifted,
    async ({ location }) =>
      (await hashIn(library, location)) === (await hashIn(before, location)) ? [] : [location],
    { concurrency: 200 },
  );
  return new Set(changed.flat());
}

/** Where another rule has found that a name leads nowhere, the news that its skill was removed says it twice. */
function withoutEchoes(findings: Finding[]): Finding[] {
  const placeOf = ({ location, line, column }: Finding) => `${location}:${line}:${column}`;
  const isEcho = ({ rule }: Finding) => rule === 'removed-skill-named';
  const taken = new Map(
    findings.filter((finding) => !isEcho(finding)).map((finding) => [placeOf(finding), finding]),
  );
  return findings.filter((finding) => {
    const other = isEcho(finding) ? taken.get(placeOf(finding)) : undefined;
    return !other || (finding.severity === 'error' && other.severity === 'warning');
  });
}

/** The old files under today's config, so that adopting or tightening the gate is not itself a change. */
export async function libraryBefore(
  library: Library,
  commit: FileSource,
  cache?: ContentCache,
): Promise<Library> {
  const files = new Map(commit.files);
  if (library.hasConfigFile) files.set(CONFIG_FILE, { size: 0, executable: false });
  else files.delete(CONFIG_FILE);
  const read = (path: string) => (path === CONFIG_FILE ? library : commit).read(path);
  const load = () => loadLibrary({ ...commit, name: library.name, files, read }, { allowEmpty: true, cache });
  return load().catch((error: unknown) => {
    if (!(error instanceof SkillsiteError)) throw error;
    // The change may be the very one that fixes these.
    files.delete(MANIFEST_FILE);
    files.delete(LOCK_FILE);
    return load();
  });
}

/** Line ends do not count, since a checkout may convert them. */
async function hasSameFiles(
  skill: Skill,
  library: Library,
  earlier: Skill,
  before: Library,
): Promise<boolean> {
  async function isSame(file: SkillFile, old: SkillFile | undefined): Promise<boolean> {
    if (file.path !== old?.path) return false;
    const [now, then] = [file.document, old.document];
    if (now?.text && then?.text) return now.text === then.text && now.hasBom === then.hasBom;
    const [ours, theirs] = await Promise.all([library.read(file.location), before.read(old.location)]);
    return Buffer.compare(withLf(ours), withLf(theirs)) === 0 || isLfsPointerTo(ours, theirs);
  }
  if (skill.files.length !== earlier.files.length) return false;
  const verdicts = await Promise.all(skill.files.map((file, index) => isSame(file, earlier.files[index])));
  return verdicts.every(Boolean);
}

/** Git LFS commits a pointer, and a checkout holds the file itself. */
function isLfsPointerTo(bytes: Uint8Array, pointer: Uint8Array): boolean {
  return pointer.length < 1024 && Buffer.from(pointer).includes(`\noid sha256:${sha256(bytes)}\n`);
}

function namesIn({ skills, upstream }: Library): Set<string> {
  return new Set([...skills.map(({ name }) => name), ...upstream.flatMap((source) => source.skills)]);
}

/** Returns a test that passes once for each old finding. Positions and counts may have moved. */
function baselineMatcher(old: Finding[]): (finding: Finding) => boolean {
  // This one is shown at whichever description is the longest.
  const keyOf = (finding: Finding) =>
    finding.rule === 'catalog-over-budget' && finding.messageId !== 'plugin'
      ? finding.rule
      : identityOf(finding);
  const counts = new Map<string, number>();
  for (const key of old.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return (finding) => {
    const left = counts.get(keyOf(finding)) ?? 0;
    counts.set(keyOf(finding), left - 1);
    return left > 0;
  };
}
