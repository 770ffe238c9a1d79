import { isValidName, LONGEST_NAME } from '../../model/skill-name.ts';
import { codePointLength, formatCount } from '../../model/text.ts';
import { withFields } from '../example.ts';
import { textFieldOf } from '../fields.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

function nameFault(typed: string): string | undefined {
  const name = typed.normalize('NFKC');
  const stray = /[^\p{L}\p{N}-]/u.exec(name)?.[0];
  if (stray) return `holds ${stray === ' ' ? 'a space' : JSON.stringify(stray)}`;
  if (name !== name.toLowerCase()) return 'has capital letters';
  if (/^-|-$/.test(name)) return 'starts or ends with a hyphen';
  if (name.includes('--')) return 'has two hyphens in a row';
  const length = codePointLength(name);
  return length > LONGEST_NAME ? `has ${formatCount(length)} characters` : undefined;
}

export const nameInvalid: Rule = {
  id: 'name-invalid',
  summary: 'The name breaks the rules of the spec.',
  reason:
    'The name becomes a command and a folder. Some harnesses silently skip a skill whose name is invalid.',
  remedy: `Use at most ${LONGEST_NAME} lower-case letters and digits, with single hyphens between words.`,
  severity: 'error',
  failing: withFields({ name: 'Deploy / Release' }),
  passing: withFields({}),
  *checkSkill(skill) {
    const field = textFieldOf(skill, 'name');
    const fault = field && nameFault(field.text);
    if (!fault) return;
    const example = !isValidName(skill.folderName)
      ? ''
      : ` The folder's name, "${skill.folderName}", would do.`;
    yield {
      message: `The name ${quoted(field.text)} ${fault}.`,
      hint: this.remedy + example,
      span: field.span,
    };
  },
};
