import { SkillsiteError } from '../../model/errors.ts';
import { MANIFEST_FILE, skillFolder } from '../../pins/layout.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { choicesHint } from '../../sources/choose/names.ts';

/** A source is known by its name, its folder or its address. */
export function findSource(sources: PinnedSource[], typed: string): PinnedSource | undefined {
  return (
    sources.find((source) => source.name === typed || source.slug === typed) ??
    sources.find((source) => source.address === withoutCredentials(typed))
  );
}

/** A skill is known by its name, as `<source>/<skill>`, or by its folder. */
export function findSkill(
  sources: PinnedSource[],
  typed: string,
): { source: PinnedSource; name: string } | undefined {
  const wanted = typed.replace(/^\.\/|\/$/g, '');
  const [found, other] = sources.flatMap((source) =>
    source.skills
      .filter((name) => [name, `${source.slug}/${name}`, skillFolder(source.slug, name)].includes(wanted))
      .map((name) => ({ source, name })),
  );
  if (!found || !other) return found;
  throw new SkillsiteError(
    `More than one source has "${typed}".`,
    `Say which, as in ${found.source.slug}/${found.name}.`,
  );
}

export function notPinned(what: string, typed: string, known: string[]): SkillsiteError {
  return new SkillsiteError(
    `${MANIFEST_FILE} has no ${what} "${withoutCredentials(typed)}".`,
    choicesHint(typed, known),
  );
}
