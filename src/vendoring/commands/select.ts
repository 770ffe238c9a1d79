import { SkillsiteError } from '../../model/errors.ts';
import { closest } from '../../model/text.ts';
import { MANIFEST_FILE, skillFolder } from '../../pins/layout.ts';
import { describeSource, slugOf, type PinnedSource } from '../../pins/manifest.ts';
import { withoutCredentials } from '../../pins/credentials.ts';

/** A source is known by its name, its folder or its address. */
export function findSource(sources: PinnedSource[], typed: string): PinnedSource | undefined {
  return (
    sources.find((source) => source.name === typed || slugOf(source) === typed) ??
    sources.find((source) => describeSource(source).origin === withoutCredentials(typed))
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
      .filter((name) =>
        [name, `${slugOf(source)}/${name}`, skillFolder(slugOf(source), name)].includes(wanted),
      )
      .map((name) => ({ source, name })),
  );
  if (!found || !other) return found;
  throw new SkillsiteError(
    `More than one source has "${typed}".`,
    `Say which, as in ${slugOf(found.source)}/${found.name}.`,
  );
}

export function notPinned(what: string, typed: string, known: string[]): SkillsiteError {
  const meant = closest(typed, known);
  return new SkillsiteError(
    `${MANIFEST_FILE} has no ${what} "${withoutCredentials(typed)}".`,
    meant
      ? `Did you mean "${meant}"?`
      : `It has ${known.slice(0, 20).join(', ') || 'none'}${known.length > 20 ? ' and more' : ''}.`,
  );
}
