import { isOnThisMachine } from '../library/published/narrow-sources.ts';
import { isUndecoded } from '../library/read/internal-mark.ts';
import { publishableFindings, type Finding } from '../model/finding.ts';
import { once, remembered } from '../model/lazy.ts';
import { isWithin } from '../model/paths.ts';
import { publicValue } from '../library/published/without-credentials.ts';
import type { Skill } from '../model/skill.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import { diagnosticOf } from '../validate/diagnostic.ts';
import type { CheckedLibrary } from './check-library.ts';

const WHY_UNDECODED = ['not-utf8', 'limit-exceeded', 'file-unreadable'];
/** Its message quotes what was meant to be left out. */
const FOR_THE_OWNER = 'pattern-unmatched';

/** The findings that tell nothing of an internal skill: all of them, and each skill's own. */
export function publishedFindings({ library, findings }: CheckedLibrary, published: PublishedLibrary) {
  // Of a SKILL.md that cannot be decoded and shows no sign of the mark, only the finding that says so is published.
  const marked = new Set(
    library.facts.flatMap(({ kind, location }) => (kind === 'private-folder' ? location : [])),
  );
  const undecoded = new Set(
    library.skills
      .filter(({ entry }) => isUndecoded(entry.document) && !marked.has(entry.location))
      .map(({ entry }) => entry.location),
  );
  const unpublished = new Set([
    ...published.refused().filter((location) => !/^(guides|public)\//.test(location)),
    ...library.unlisted.flatMap(({ received }) => received.map(({ location }) => location)),
  ]);
  const isHidden = (location: string) => published.isHidden(location) || unpublished.has(location);
  function publishable(finding: Finding): Finding[] {
    const { rule, location, skill, values } = finding;
    if (undecoded.has(location) && WHY_UNDECODED.includes(rule))
      return published.namesPrivate(location) ? [] : [finding];
    // A skill's own text is published anyway, but a manifest's or the config's is not.
    const isOwnText = skill !== undefined && isWithin(skill.path, location);
    const isLocal =
      rule === 'upstream-mismatch' &&
      Object.values(values ?? {})
        .map(String)
        .some(isOnThisMachine);
    if (isLocal) return [];
    if (
      !isOwnText &&
      (rule === FOR_THE_OWNER || published.namesPrivate(Object.values(values ?? {}).join(' ')))
    )
      return [];
    return publishableFindings([isOwnText ? finding : publicValue(finding)], isHidden);
  }
  // Only when a page asks, since `dev` makes one page after each save.
  const shown = remembered((finding: Finding) => publishable(finding).map(diagnosticOf));
  // By path, since two skills may claim one name.
  const byPath = new Map(published.skills.map(({ path }): [string, Finding[]] => [path, []]));
  for (const finding of findings) if (finding.skill) byPath.get(finding.skill.path)?.push(finding);
  return {
    diagnostics: once(() => findings.flatMap(shown)),
    findingsOf: ({ path }: Skill) => byPath.get(path)?.flatMap(shown) ?? [],
  };
}
