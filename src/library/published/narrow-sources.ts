import { posix, win32 } from 'node:path';
import type { Library } from '../../model/library.ts';
import type { Skill, UpstreamSource } from '../../model/skill.ts';
import type { Plugin } from '../../model/plugin.ts';
import { unitOf } from '../../pins/layout.ts';

/** An address that means something only on the builder's machine. */
export const isOnThisMachine = (address: string) =>
  /^(\.\.?([/\\]|$)|~|(git\+)?file:)/i.test(address) || win32.isAbsolute(address);

/** The sources, without the `hidden` skills. One that has no others, and no `offered` plugin, is left out. */
export function narrowSources(
  { upstream, locations }: Library,
  hidden: Skill[],
  offered: Plugin[],
): UpstreamSource[] {
  return upstream.flatMap((source) => {
    const own = hidden.filter((skill) => skill.vendored?.source.slug === source.slug);
    const isOutside = isOnThisMachine(source.origin) && !locations.has(posix.normalize(source.origin));
    // All of a host's users log in to it as `git`. Any other name is someone's login.
    const origin = isOutside
      ? 'a local repository'
      : source.origin.replace(/^(\S*ssh:\/\/)?(?!git@)[^/@]+@/, '$1');
    if (own.length === 0) return origin === source.origin ? source : { ...source, origin };
    const plugins = offered.flatMap(({ root = '', vendored }) =>
      vendored?.source.slug === source.slug ? unitOf(root) : [],
    );
    const alone = own.filter(({ path }) => !plugins.includes(unitOf(path)));
    const narrowed = withoutSkills(
      source,
      new Set(
        alone.flatMap(({ name, folderName, path }) => [name, folderName, posix.basename(unitOf(path))]),
      ),
    );
    const changed = Object.fromEntries(
      Object.entries(source.changed ?? {}).filter(([folder]) => !own.some(({ path }) => path === folder)),
    );
    return narrowed.skills.length + plugins.length > 0 ? { ...narrowed, origin, changed } : [];
  });
}

function withoutSkills(source: UpstreamSource, names: Set<string>): UpstreamSource {
  const coverage = Object.entries(source.coverage).filter(([name]) => !names.has(name));
  // A licence file is named after the folder that it came from, which may hold only hidden skills.
  const used = new Set(coverage.flatMap(([, files]) => files.flat()).map(({ location }) => location));
  return {
    ...source,
    skills: source.skills.filter((name) => !names.has(name)),
    coverage: Object.fromEntries(coverage),
    pluginLicenses:
      source.pluginLicenses &&
      Object.fromEntries(Object.entries(source.pluginLicenses).filter(([name]) => !names.has(name))),
    licenseFiles: source.licenseFiles.filter((location) => used.has(location)),
  };
}
