import { bundledFiles, fitsInZip } from '../library/published/bundle.ts';
import { skillsNamedBy } from '../library/published/named-skills.ts';
import type { Skill } from '../model/skill.ts';
import { formatBytes, formatCount } from '../model/text.ts';

/** What the `skills` client accepts, as of its version 1.7. */
export const clientLimits = { files: 1000, bytes: 50 * 1024 * 1024, nameLength: 64, descriptionLength: 1024 };

export interface InstallProblem {
  /** Completes "The skills client cannot install it:". */
  reason: string;
  hint: string;
}

/** Why the `skills` client would pass over this skill without a word; undefined when it installs. */
export function installProblem(skill: Skill): InstallProblem | undefined {
  return frontmatterProblem(skill) ?? nameProblem(skill) ?? archiveProblem(skill);
}

export function isInstallable(skill: Skill): boolean {
  return installProblem(skill) === undefined;
}

/** The other skills that `withLinksAddress` installs: those that this one links to or names, sorted. */
export function linkedSkills(skill: Skill): Skill[] {
  return isInstallable(skill) ? skillsNamedBy(skill).filter(isInstallable) : [];
}

function frontmatterProblem(skill: Skill): InstallProblem | undefined {
  const { text, frontmatter, problem } = skill.entry.document;
  const hint = 'Run "skillsite validate" to see the fault and its remedy.';
  if (problem?.kind === 'not-utf8') return { reason: 'its SKILL.md is not UTF-8', hint };
  if (frontmatter.problems.length > 0) return { reason: 'its frontmatter cannot be read', hint };
  if (!text.startsWith('---\n')) {
    return { reason: 'there is space after its opening "---"', hint: 'Delete that space.' };
  }
  const isText = (key: string) => typeof frontmatter.fields.get(key)?.value === 'string';
  if (!isText('name')) return { reason: 'its name is missing or is not text', hint };
  if (!isText('description') || !skill.description) {
    return { reason: 'its description is missing or is not text', hint };
  }
  return undefined;
}

export const isClientName = (name: string) =>
  name.length <= clientLimits.nameLength && /^[a-z0-9]+(-[a-z0-9]+)*$/.test(name);

function nameProblem({ name }: Skill): InstallProblem | undefined {
  if (isClientName(name)) return undefined;
  return {
    reason: `its name is not made of at most ${clientLimits.nameLength} ASCII letters, digits and hyphens`,
    hint: 'Rename the skill, or have its users download the zip.',
  };
}

function archiveProblem(skill: Skill): InstallProblem | undefined {
  const files = bundledFiles(skill);
  const hint = 'Make the skill smaller, or have its users download the zip.';
  if (files.length > clientLimits.files) {
    return { reason: `it has more than ${formatCount(clientLimits.files)} files`, hint };
  }
  if (files.reduce((sum, file) => sum + file.size, 0) > clientLimits.bytes) {
    return { reason: `its files come to more than ${formatBytes(clientLimits.bytes)}`, hint };
  }
  const unsafe = files.find((file) => !fitsInZip(file) || /^[a-z]:/i.test(file.path));
  return unsafe && { reason: `"${unsafe.path}" reads as a Windows path`, hint: 'Rename that file.' };
}
