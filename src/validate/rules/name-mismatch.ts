import { isValidName } from '../../model/skill-name.ts';
import { withFields } from '../example.ts';
import { textFieldOf } from '../fields.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const nameMismatch: Rule = {
  id: 'name-mismatch',
  summary: "The name differs from the folder's.",
  reason:
    'The spec requires them to be equal. Harnesses disagree on which one wins, and some skip the skill.',
  remedy: 'Change the name, or rename the folder.',
  severity: 'error',
  failing: withFields({ name: 'ship' }),
  passing: withFields({}),
  *checkSkill(skill) {
    const field = textFieldOf(skill, 'name');
    if (!field || !isValidName(field.text)) return;
    if (field.text.normalize('NFKC') === skill.folderName.normalize('NFKC')) return;
    const place = skill.oneFile ? 'file' : 'folder';
    yield {
      message: `The name is ${quoted(field.text)}, but the ${place} is ${quoted(skill.folderName)}.`,
      hint: !isValidName(skill.folderName)
        ? `Rename the ${place} to ${quoted(field.text)}.`
        : `Change the name to ${quoted(skill.folderName)}, or rename the ${place}.`,
      span: field.span,
    };
  },
};
