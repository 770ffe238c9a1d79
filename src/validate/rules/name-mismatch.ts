import { isValidName } from '../../model/skill-name.ts';
import { withFields } from '../example.ts';
import { textFieldOf } from '../fields.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const nameMismatch = defineRule({
  id: 'name-mismatch',
  summary: "The name differs from the folder's.",
  reason: 'The spec requires them to be equal. Agents disagree on which one wins, and some skip the skill.',
  remedy: 'Change the name, or rename the folder.',
  severity: 'error',
  failing: withFields({ name: 'ship' }),
  passing: withFields({}),
  messages: {
    differs: ({ name, folder, place }: Record<'name' | 'folder' | 'place', string>) => ({
      message: `The name is ${quoted(name)}, but the ${place} is ${quoted(folder)}.`,
      hint: isValidName(folder)
        ? `Change the name to ${quoted(folder)}, or rename the ${place}.`
        : `Rename the ${place} to ${quoted(name)}.`,
    }),
  },
  *checkSkill(skill) {
    const field = textFieldOf(skill, 'name');
    if (!field || !isValidName(field.text)) return;
    if (field.text.normalize('NFKC') === skill.folderName.normalize('NFKC')) return;
    const place = skill.oneFile ? 'file' : 'folder';
    yield {
      messageId: 'differs',
      values: { name: field.text, folder: skill.folderName, place },
      span: field.span,
    };
  },
});
