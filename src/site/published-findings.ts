import { isUndecoded } from '../library/read/internal-mark.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { publishableFindings } from '../model/finding.ts';
import type { Skill } from '../model/skill.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import { diagnosticOf } from '../validate/diagnostic.ts';
import type { CheckedLibrary } from './check-library.ts';

const WHY_UNDECODED = ['not-utf8', 'limit-exceeded', 'file-unreadable'];

/** The findings that tell nothing of an internal skill: all of them, and each skill's own. */
export function publishedFindings({ library, findings }: CheckedLibrary, published: PublishedLibrary) {
  // Of a SKILL.md that cannot be decoded, only the finding that says so is published.
  const undecoded = new Set(
    library.skills.filter(({ entry }) => isUndecoded(entry.document)).map(({ entry }) => entry.location),
  );
  const shown = findings.flatMap((finding) =>
    undecoded.has(finding.location) && WHY_UNDECODED.includes(finding.rule)
      ? finding
      : publishableFindings([finding], published.isHidden),
  );
  // By path, since two skills may claim one name.
  const byPath = new Map(published.skills.map(({ path }): [string, Diagnostic[]] => [path, []]));
  for (const finding of shown) if (finding.skill) byPath.get(finding.skill.path)?.push(diagnosticOf(finding));
  return { diagnostics: shown.map(diagnosticOf), findingsOf: ({ path }: Skill) => byPath.get(path) ?? [] };
}
