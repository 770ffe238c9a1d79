import { APPROVALS_FILE } from '../../model/capability.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Library } from '../../model/library.ts';
import { closest } from '../../model/text.ts';
import { parseApprovals, type Approvals } from './format.ts';

/** The library's approvals, or what is wrong with its file. Undefined if it has none. */
export function approvalsOf({ approvalsFile }: Library): Approvals | SkillsiteError | undefined {
  try {
    return approvalsFile && parseApprovals(approvalsFile);
  } catch (error) {
    if (error instanceof SkillsiteError) return error;
    throw error;
  }
}

/** A file that was meant as the approvals of a library which has none, and so leaves the gate off. */
export function misnamedApprovals({ approvalsFile, locations }: Library): string | undefined {
  const isMeant = (name: string) =>
    /^\W?skill\W?site.?approv\w*(\.\w+){0,2}$/i.test(name) || closest(name, [APPROVALS_FILE]) !== undefined;
  return approvalsFile
    ? undefined
    : [...locations].find((location) => !location.includes('/') && isMeant(location));
}
