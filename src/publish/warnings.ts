import { formatBytes, formatCount, plural } from '../model/text.ts';
import { fitsInZip } from './bundle.ts';
import { legacyObstacle } from './discovery-index.ts';
import { needsExecutableBit } from './executable-bit.ts';
import { installProblem, isInstallable } from './installable.ts';
import type { PublishedLibrary } from './published-library.ts';

/** Something about the built site that its owner would not otherwise learn. It never stops a build. */
export interface PublishWarning {
  message: string;
  hint: string;
}

const MiB = 1024 * 1024;
const CLOUDFLARE_FILES = 20_000;
const CLOUDFLARE_FILE_BYTES = 25 * MiB;
const GITHUB_SITE_BYTES = 1_000_000_000;

/** What the `skills` client would drop in silence, and what the indexes and zips leave out. */
export function installWarnings({ skills, config, withheld }: PublishedLibrary): PublishWarning[] {
  const warnings: PublishWarning[] = [];
  function warn(names: string[], message: string, hint: string): void {
    if (names.length > 0) warnings.push({ message: `${message}: ${names.join(', ')}.`, hint });
  }

  for (const skill of skills) {
    const problem = installProblem(skill);
    if (!problem) continue;
    const message = `The skills client cannot install ${skill.name}, so no index lists it: ${problem.reason}.`;
    warnings.push({ message, hint: problem.hint });
  }
  warn(
    skills.flatMap((skill) => skill.files.filter((file) => !fitsInZip(file)).map((file) => file.location)),
    'A zip cannot hold a file with a backslash in its name, so these are left out',
    'Rename those files.',
  );
  warn(
    withheld,
    'These files are links into an internal skill, so they are left out',
    'To publish one, move the file out of the internal skill.',
  );

  const installable = skills.filter(isInstallable);
  warn(
    installable.filter(needsExecutableBit).map((skill) => skill.name),
    'The skills client drops the executable bit from the scripts of',
    'Have each skill run its scripts through an interpreter, as in "bash scripts/run.sh". The zip keeps the bit.',
  );
  if (config.legacyIndex) {
    warn(
      installable.flatMap((skill) => {
        const path = legacyObstacle(skill);
        return path === undefined ? [] : [`${skill.name} (${path})`];
      }),
      'The older index serves files loose, which is not safe for every file, so it leaves out',
      'Clients that read the current index still get these skills. For the others, remove or rename the file.',
    );
  }
  return warnings;
}

/** The limits of common hosts that a finished site is past. */
export function hostLimitWarnings(files: Iterable<{ path: string; size: number }>): PublishWarning[] {
  const all = [...files];
  const warnings: PublishWarning[] = [];
  if (all.length > CLOUDFLARE_FILES) {
    warnings.push({
      message: `The site has ${plural(all.length, 'file')}, and Cloudflare Pages takes ${formatCount(CLOUDFLARE_FILES)} on its free plan.`,
      hint: 'Use a paid plan or another host, or leave skills out with "exclude".',
    });
  }
  for (const { path, size } of all.filter((file) => file.size > CLOUDFLARE_FILE_BYTES)) {
    warnings.push({
      message: `${path} is ${formatBytes(size)}, and Cloudflare Pages takes no file over ${formatBytes(CLOUDFLARE_FILE_BYTES)}.`,
      hint: 'Use another host, or leave large files out with "exclude".',
    });
  }
  const bytes = all.reduce((sum, file) => sum + file.size, 0);
  if (bytes > GITHUB_SITE_BYTES) {
    warnings.push({
      message: `The site is ${formatBytes(bytes)}, and GitHub Pages takes 1 GB.`,
      hint: 'Use another host, or leave large files out with "exclude".',
    });
  }
  return warnings;
}
