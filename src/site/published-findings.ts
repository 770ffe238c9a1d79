import { isOnThisMachine } from '../library/published/narrow-sources.ts';
import { isUndecoded } from '../library/read/internal-mark.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { publishableFindings } from '../model/finding.ts';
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
  const { untracked, unused } = published.leftOut();
  const unpublished = new Set(
    [...untracked, ...unused].filter((location) => !/^(guides|public)\//.test(location)),
  );
  for (const { location } of library.unlisted.flatMap(({ received }) => received)) unpublished.add(location);
  const isHidden = (location: string) => published.isHidden(location) || unpublished.has(location);
  const shown = findings.flatMap((finding) => {
    const { rule, location, skill, values } = finding;
    if (undecoded.has(location) && WHY_UNDECODED.includes(rule))
      return published.namesPrivate(location) ? [] : finding;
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
  });
  // By path, since two skills may claim one name.
  const byPath = new Map(published.skills.map(({ path }): [string, Diagnostic[]] => [path, []]));
  for (const finding of shown) if (finding.skill) byPath.get(finding.skill.path)?.push(diagnosticOf(finding));
  return { diagnostics: shown.map(diagnosticOf), findingsOf: ({ path }: Skill) => byPath.get(path) ?? [] };
}
