import type { Rule } from './rule.ts';
import { anchorMissing } from './rules/anchor-missing.ts';
import { approvalsInvalid } from './rules/approvals-invalid.ts';
import { bashUnrestricted } from './rules/bash-unrestricted.ts';
import { bodyTooLong } from './rules/body-too-long.ts';
import { boundaryUnknownSkill } from './rules/boundary-unknown-skill.ts';
import { byteOrderMark } from './rules/byte-order-mark.ts';
import { capabilityUnapproved } from './rules/capability-unapproved.ts';
import { catalogOverBudget } from './rules/catalog-over-budget.ts';
import { collectionNameClash } from './rules/collection-name-clash.ts';
import { collectionOverBudget } from './rules/collection-over-budget.ts';
import { collectionUnmatched } from './rules/collection-unmatched.ts';
import { compatibilityEmpty } from './rules/compatibility-empty.ts';
import { deprecatedSkillNamed } from './rules/deprecated-skill-named.ts';
import { descriptionHasAngleBracket } from './rules/description-has-angle-bracket.ts';
import { descriptionMissing } from './rules/description-missing.ts';
import { descriptionOverlap } from './rules/description-overlap.ts';
import { descriptionTooLong } from './rules/description-too-long.ts';
import { descriptionTooShort } from './rules/description-too-short.ts';
import { descriptionTruncated } from './rules/description-truncated.ts';
import { descriptionWithoutTrigger } from './rules/description-without-trigger.ts';
import { disableCommentInvalid } from './rules/disable-comment-invalid.ts';
import { dollarDigit } from './rules/dollar-digit.ts';
import { doneNotChecklist } from './rules/done-not-checklist.ts';
import { evalsInvalid } from './rules/evals-invalid.ts';
import { fenceUnclosed } from './rules/fence-unclosed.ts';
import { fieldInvalid } from './rules/field-invalid.ts';
import { fieldMissing } from './rules/field-missing.ts';
import { fieldTooLong } from './rules/field-too-long.ts';
import { fieldUnlisted } from './rules/field-unlisted.ts';
import { fieldWrongType } from './rules/field-wrong-type.ts';
import { fileUnmentioned } from './rules/file-unmentioned.ts';
import { fileUnreadable } from './rules/file-unreadable.ts';
import { folderWithoutSkill } from './rules/folder-without-skill.ts';
import { frontmatterInvalid } from './rules/frontmatter-invalid.ts';
import { frontmatterMissing } from './rules/frontmatter-missing.ts';
import { guideLinkBroken } from './rules/guide-link-broken.ts';
import { harnessKeyWrongType } from './rules/harness-key-wrong-type.ts';
import { hookMatcherInvalid } from './rules/hook-matcher-invalid.ts';
import { hookNotExecutable } from './rules/hook-not-executable.ts';
import { hookPathUnquoted } from './rules/hook-path-unquoted.ts';
import { inlineCommandInExample } from './rules/inline-command-in-example.ts';
import { installedCopiesDiffer } from './rules/installed-copies-differ.ts';
import { installedOverBudget } from './rules/installed-over-budget.ts';
import { installedSkillEdited } from './rules/installed-skill-edited.ts';
import { invisibleCharacter } from './rules/invisible-character.ts';
import { keyMisspelled } from './rules/key-misspelled.ts';
import { keyNotInSpec } from './rules/key-not-in-spec.ts';
import { limitExceeded } from './rules/limit-exceeded.ts';
import { linkBroken } from './rules/link-broken.ts';
import { linkLeavesSkill } from './rules/link-leaves-skill.ts';
import { linkOutside } from './rules/link-outside.ts';
import { linkWrongCase } from './rules/link-wrong-case.ts';
import { nameDuplicate } from './rules/name-duplicate.ts';
import { nameInvalid } from './rules/name-invalid.ts';
import { nameMismatch } from './rules/name-mismatch.ts';
import { nameMissing } from './rules/name-missing.ts';
import { nameNotAscii } from './rules/name-not-ascii.ts';
import { nameReserved } from './rules/name-reserved.ts';
import { nodeTooLong } from './rules/node-too-long.ts';
import { notUtf8 } from './rules/not-utf8.ts';
import { pathMissing } from './rules/path-missing.ts';
import { pathWrongCase } from './rules/path-wrong-case.ts';
import { patternUnmatched } from './rules/pattern-unmatched.ts';
import { personalPath } from './rules/personal-path.ts';
import { phraseForbidden } from './rules/phrase-forbidden.ts';
import { placeholderLeft } from './rules/placeholder-left.ts';
import { pluginDependencyMissing } from './rules/plugin-dependency-missing.ts';
import { pluginFileMissing } from './rules/plugin-file-missing.ts';
import { pluginFrontmatterInvalid } from './rules/plugin-frontmatter-invalid.ts';
import { pluginManifestInvalid } from './rules/plugin-manifest-invalid.ts';
import { pluginNameDuplicate } from './rules/plugin-name-duplicate.ts';
import { pluginNameInvalid } from './rules/plugin-name-invalid.ts';
import { pluginNotListed } from './rules/plugin-not-listed.ts';
import { pluginPartIgnored } from './rules/plugin-part-ignored.ts';
import { pluginPathInvalid } from './rules/plugin-path-invalid.ts';
import { pluginVersionMismatch } from './rules/plugin-version-mismatch.ts';
import { pluginVersionUnchanged } from './rules/plugin-version-unchanged.ts';
import { readmeOutOfDate } from './rules/readme-out-of-date.ts';
import { removedSkillNamed } from './rules/removed-skill-named.ts';
import { retiredEntryMissing } from './rules/retired-entry-missing.ts';
import { retiredFileInvalid } from './rules/retired-file-invalid.ts';
import { secretInFile } from './rules/secret-in-file.ts';
import { sectionEmpty } from './rules/section-empty.ts';
import { sectionMissing } from './rules/section-missing.ts';
import { sectionOutOfOrder } from './rules/section-out-of-order.ts';
import { shortDescriptionWrongType } from './rules/short-description-wrong-type.ts';
import { skillFileWrongCase } from './rules/skill-file-wrong-case.ts';
import { skillNotInFolder } from './rules/skill-not-in-folder.ts';
import { skillOutsideRoots } from './rules/skill-outside-roots.ts';
import { stepsNotNumbered } from './rules/steps-not-numbered.ts';
import { successorMissing } from './rules/successor-missing.ts';
import { symlinkBroken } from './rules/symlink-broken.ts';
import { symlinkOutside } from './rules/symlink-outside.ts';
import { tableRowSplit } from './rules/table-row-split.ts';
import { titleMissing } from './rules/title-missing.ts';
import { topicUnmatched } from './rules/topic-unmatched.ts';
import { uploadTooLarge } from './rules/upload-too-large.ts';
import { upstreamLicenseRestricted } from './rules/upstream-license-restricted.ts';
import { upstreamMismatch } from './rules/upstream-mismatch.ts';
import { upstreamNotVendored } from './rules/upstream-not-vendored.ts';
import { upstreamUnlicensed } from './rules/upstream-unlicensed.ts';
import { userOnlyIgnored } from './rules/user-only-ignored.ts';
import { valueCutByComment } from './rules/value-cut-by-comment.ts';
import { variableUnset } from './rules/variable-unset.ts';
import { versionInvalid } from './rules/version-invalid.ts';
import { versionUnchanged } from './rules/version-unchanged.ts';
import { wikilinkBroken } from './rules/wikilink-broken.ts';
import { yamlNotStrict } from './rules/yaml-not-strict.ts';

export const rules: Rule[] = [
  anchorMissing,
  approvalsInvalid,
  bashUnrestricted,
  bodyTooLong,
  boundaryUnknownSkill,
  byteOrderMark,
  capabilityUnapproved,
  catalogOverBudget,
  collectionNameClash,
  collectionOverBudget,
  collectionUnmatched,
  compatibilityEmpty,
  deprecatedSkillNamed,
  descriptionHasAngleBracket,
  descriptionMissing,
  descriptionOverlap,
  descriptionTooLong,
  descriptionTooShort,
  descriptionTruncated,
  descriptionWithoutTrigger,
  disableCommentInvalid,
  dollarDigit,
  doneNotChecklist,
  fenceUnclosed,
  fieldInvalid,
  fieldMissing,
  fieldTooLong,
  fieldUnlisted,
  fieldWrongType,
  fileUnmentioned,
  fileUnreadable,
  folderWithoutSkill,
  frontmatterInvalid,
  frontmatterMissing,
  guideLinkBroken,
  harnessKeyWrongType,
  hookMatcherInvalid,
  hookNotExecutable,
  hookPathUnquoted,
  inlineCommandInExample,
  installedCopiesDiffer,
  installedOverBudget,
  installedSkillEdited,
  invisibleCharacter,
  keyMisspelled,
  keyNotInSpec,
  limitExceeded,
  linkBroken,
  linkLeavesSkill,
  linkOutside,
  linkWrongCase,
  nameDuplicate,
  nameInvalid,
  nameMismatch,
  nameMissing,
  nameNotAscii,
  nameReserved,
  nodeTooLong,
  notUtf8,
  pathMissing,
  pathWrongCase,
  patternUnmatched,
  personalPath,
  phraseForbidden,
  placeholderLeft,
  pluginDependencyMissing,
  pluginFileMissing,
  pluginFrontmatterInvalid,
  pluginManifestInvalid,
  pluginNameDuplicate,
  pluginNameInvalid,
  pluginNotListed,
  pluginPartIgnored,
  pluginPathInvalid,
  pluginVersionMismatch,
  pluginVersionUnchanged,
  readmeOutOfDate,
  removedSkillNamed,
  retiredEntryMissing,
  retiredFileInvalid,
  secretInFile,
  sectionEmpty,
  sectionMissing,
  sectionOutOfOrder,
  shortDescriptionWrongType,
  skillFileWrongCase,
  skillNotInFolder,
  skillOutsideRoots,
  stepsNotNumbered,
  successorMissing,
  symlinkBroken,
  symlinkOutside,
  tableRowSplit,
  titleMissing,
  topicUnmatched,
  evalsInvalid,
  uploadTooLarge,
  upstreamLicenseRestricted,
  upstreamMismatch,
  upstreamNotVendored,
  upstreamUnlicensed,
  userOnlyIgnored,
  valueCutByComment,
  variableUnset,
  versionInvalid,
  versionUnchanged,
  wikilinkBroken,
  yamlNotStrict,
];

export const ruleIds = rules.map(({ id }) => id);
