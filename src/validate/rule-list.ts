import { closest } from '../model/text.ts';
import type { Rule } from './rule.ts';
import { byteOrderMark } from './rules/byte-order-mark.ts';
import { descriptionMissing } from './rules/description-missing.ts';
import { descriptionTooShort } from './rules/description-too-short.ts';
import { descriptionWithoutTrigger } from './rules/description-without-trigger.ts';
import { doneNotChecklist } from './rules/done-not-checklist.ts';
import { fieldTooLong } from './rules/field-too-long.ts';
import { fieldWrongType } from './rules/field-wrong-type.ts';
import { fileUnreadable } from './rules/file-unreadable.ts';
import { folderWithoutSkill } from './rules/folder-without-skill.ts';
import { frontmatterInvalid } from './rules/frontmatter-invalid.ts';
import { frontmatterMissing } from './rules/frontmatter-missing.ts';
import { harnessKeyWrongType } from './rules/harness-key-wrong-type.ts';
import { keyMisspelled } from './rules/key-misspelled.ts';
import { limitExceeded } from './rules/limit-exceeded.ts';
import { nameDuplicate } from './rules/name-duplicate.ts';
import { nameInvalid } from './rules/name-invalid.ts';
import { nameMismatch } from './rules/name-mismatch.ts';
import { nameMissing } from './rules/name-missing.ts';
import { notUtf8 } from './rules/not-utf8.ts';
import { sectionEmpty } from './rules/section-empty.ts';
import { sectionMissing } from './rules/section-missing.ts';
import { sectionOutOfOrder } from './rules/section-out-of-order.ts';
import { skillOutsideRoots } from './rules/skill-outside-roots.ts';
import { stepsNotNumbered } from './rules/steps-not-numbered.ts';
import { symlinkBroken } from './rules/symlink-broken.ts';
import { symlinkOutside } from './rules/symlink-outside.ts';
import { upstreamMismatch } from './rules/upstream-mismatch.ts';
import { upstreamNotVendored } from './rules/upstream-not-vendored.ts';
import { upstreamUnlicensed } from './rules/upstream-unlicensed.ts';
import { valueCutByComment } from './rules/value-cut-by-comment.ts';
import { versionInvalid } from './rules/version-invalid.ts';

export const rules: Rule[] = [
  byteOrderMark,
  descriptionMissing,
  descriptionTooShort,
  descriptionWithoutTrigger,
  doneNotChecklist,
  fieldTooLong,
  fieldWrongType,
  fileUnreadable,
  folderWithoutSkill,
  frontmatterInvalid,
  frontmatterMissing,
  harnessKeyWrongType,
  keyMisspelled,
  limitExceeded,
  nameDuplicate,
  nameInvalid,
  nameMismatch,
  nameMissing,
  notUtf8,
  sectionEmpty,
  sectionMissing,
  sectionOutOfOrder,
  skillOutsideRoots,
  stepsNotNumbered,
  symlinkBroken,
  symlinkOutside,
  upstreamMismatch,
  upstreamNotVendored,
  upstreamUnlicensed,
  valueCutByComment,
  versionInvalid,
];

export const rulesById = new Map(rules.map((rule) => [rule.id, rule]));

/** A sentence naming the rule that `id` was probably meant to be, or nothing. */
export function suggestRule(id: string): string {
  const words = (text: string) => text.split(/[-_]/).sort().join();
  const ids = [...rulesById.keys()];
  const meant = closest(id, ids) ?? ids.find((known) => words(known) === words(id));
  return meant ? `Did you mean "${meant}"?` : '';
}
