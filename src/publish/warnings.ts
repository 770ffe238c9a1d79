import type { Finding } from '../model/finding.ts';
import { ancestorsOf } from '../model/paths.ts';
import type { SkillFile } from '../model/skill.ts';
import { fitsInZip } from '../library/published/bundle.ts';
import { legacyObstacle } from './discovery-index.ts';
import { needsExecutableBit } from './executable-bit.ts';
import { installProblem, isInstallable } from './installable.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import { siteWarning, warnOf } from './warning-messages.ts';

const CLOUDFLARE_FILES = 20_000;
const CLOUDFLARE_FILE_BYTES = 25 * 1024 * 1024;
const GITHUB_SITE_BYTES = 1_000_000_000;

const isLfsPointer = ({ size, text, document }: SkillFile) =>
  size < 1024 && (document?.text ?? text ?? '').startsWith('version https://git-lfs.github.com/spec/v1\n');

/** What the `skills` client would drop in silence, and what the indexes and zips leave out. */
export function installWarnings({ skills, plugins, config, leftOut }: PublishedLibrary): Finding[] {
  const uninstallable = skills.flatMap((skill) => {
    const problem = installProblem(skill);
    return problem
      ? siteWarning({ messageId: 'uninstallable', values: { name: skill.name, ...problem } }, skill.path)
      : [];
  });
  const unzippable = skills.flatMap(({ files }) => files.filter((file) => !fitsInZip(file)));
  const installable = skills.filter(isInstallable);
  const notLoose = (config.legacyIndex ? installable : []).flatMap((skill) => {
    const path = legacyObstacle(skill);
    return path === undefined ? [] : `${skill.name} (${path})`;
  });
  return [
    ...uninstallable,
    ...warnOf(
      'backslash',
      unzippable.map(({ location }) => location),
    ),
    ...(['keys', 'credentials', 'withheld', 'doubted', 'untracked', 'rewritten'] as const).flatMap((cause) =>
      warnOf(cause, leftOut()[cause]),
    ),
    ...warnOf('unused', inFewWords(leftOut().unused, plugins)),
    ...warnOf(
      'lfs-pointer',
      skills.flatMap(({ files }) => files.filter(isLfsPointer)).map(({ location }) => location),
    ),
    ...warnOf(
      'executable-bit',
      installable.filter(needsExecutableBit).map(({ name }) => name),
    ),
    ...warnOf('legacy-index', notLoose),
  ];
}

/** Names a folder in place of its files, where nothing in it is published. */
function inFewWords(locations: string[], plugins: PublishedLibrary['plugins']): string[] {
  if (locations.length === 0) return [];
  const shown = plugins.flatMap(({ files, skills }) => [...files, ...skills.map(({ entry }) => entry)]);
  const used = new Set(shown.flatMap(({ location }) => ancestorsOf(location)));
  const outermost = (location: string) =>
    ancestorsOf(location).findLast((folder) => folder !== '.' && !used.has(folder));
  return [...new Set(locations.map((location) => outermost(location)?.concat('/') ?? location))];
}

/** The limits of common hosts that a finished site is past. */
export function hostLimitWarnings(files: Iterable<{ path: string; size: number }>): Finding[] {
  const all = [...files];
  const warnings: Finding[] = [];
  if (all.length > CLOUDFLARE_FILES) {
    warnings.push(
      siteWarning({ messageId: 'many-files', values: { files: all.length, most: CLOUDFLARE_FILES } }),
    );
  }
  for (const { path, size: bytes } of all.filter((file) => file.size > CLOUDFLARE_FILE_BYTES)) {
    warnings.push(
      siteWarning({ messageId: 'large-file', values: { path, bytes, most: CLOUDFLARE_FILE_BYTES } }),
    );
  }
  const bytes = all.reduce((sum, file) => sum + file.size, 0);
  if (bytes > GITHUB_SITE_BYTES) warnings.push(siteWarning({ messageId: 'large-site', values: { bytes } }));
  return warnings;
}
