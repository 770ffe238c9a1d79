import type { ContentCache } from '../cache/content-cache.ts';
import type { Finding } from '../model/finding.ts';
import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { findingsIn, type CheckOptions } from './validate.ts';

/** As `findingsIn`, but a later process gets the findings of an unchanged library without parsing any body. */
export function storedFindings(
  library: Library,
  options: Omit<CheckOptions, 'change'>,
  cache: ContentCache,
): Finding[] {
  const { name, config, hasConfigFile, roots, upstream, facts, locations, skills } = library;
  const asked = [options.preset, options.target, options.skills?.map(({ path }) => path)];
  // Rules read no files, so this is all that they can see.
  const seen = [name, config, hasConfigFile, roots, upstream, facts, [...locations], skills.map(inputsOf)];
  return cache.remember(['findings', JSON.stringify([asked, seen])], () => findingsIn(library, options));
}

function inputsOf({ path, layer, vendored, files, overrides }: Skill): unknown[] {
  const contents = files.map(({ location, realPath, size, executable, digest }) => [
    location,
    realPath,
    size,
    executable,
    digest,
  ]);
  return [path, layer, vendored?.patch, contents, overrides.map(inputsOf)];
}
