import { SkillsiteError } from '../../model/errors.ts';
import type { Library } from '../../model/library.ts';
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
