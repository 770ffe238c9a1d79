import { ancestorsOf } from '../model/paths.ts';
import type { Preset } from '../model/config.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { validate } from '../validate/validate.ts';
import type { CheckedLibrary } from './check-library.ts';

/** A finding that also arises without the internal skills can tell nothing of them. */
export function publishedDiagnostics(
  checked: CheckedLibrary,
  published: Library,
  preset?: Preset,
): Diagnostic[] {
  if (published.skills === checked.library.skills) return checked.diagnostics;
  const identity = ({ rule, file, line, column }: Diagnostic) => JSON.stringify([rule, file, line, column]);
  const real = new Set(checked.diagnostics.map(identity));
  return validate(published, { preset }).filter((diagnostic) => real.has(identity(diagnostic)));
}

/** By path, since two skills may claim one name. */
export function findingsBySkill({ skills }: Library, diagnostics: Diagnostic[]): Map<Skill, Diagnostic[]> {
  const byPath = new Map(skills.map((skill) => [skill.path, skill]));
  const findings = new Map(skills.map((skill): [Skill, Diagnostic[]] => [skill, []]));
  for (const diagnostic of diagnostics) {
    const owner = [diagnostic.file, ...ancestorsOf(diagnostic.file)]
      .map((path) => byPath.get(path))
      .find(Boolean);
    if (owner?.name === diagnostic.skill) findings.get(owner)?.push(diagnostic);
  }
  return findings;
}
