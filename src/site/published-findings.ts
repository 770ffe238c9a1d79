import type { Diagnostic } from '../model/diagnostic.ts';
import { publishableFindings } from '../model/finding.ts';
import type { Skill } from '../model/skill.ts';
import type { PublishedLibrary } from '../publish/published-library.ts';
import { diagnosticOf } from '../validate/diagnostic.ts';
import type { CheckedLibrary } from './check-library.ts';

/** The findings that tell nothing of an internal skill: all of them, and each skill's own. */
export function publishedFindings({ library, findings }: CheckedLibrary, published: PublishedLibrary) {
  const shown =
    published.skills === library.skills ? findings : publishableFindings(findings, published.isHidden);
  // By path, since two skills may claim one name.
  const byPath = new Map(published.skills.map(({ path }): [string, Diagnostic[]] => [path, []]));
  for (const finding of shown) if (finding.skill) byPath.get(finding.skill.path)?.push(diagnosticOf(finding));
  return { diagnostics: shown.map(diagnosticOf), findingsOf: ({ path }: Skill) => byPath.get(path) ?? [] };
}
