import { count } from '../../model/messages.ts';
import { isValidName, LONGEST_NAME } from '../../model/skill-name.ts';
import { codePointLength } from '../../model/text.ts';
import { withFields } from '../example.ts';
import { textFieldOf } from '../fields.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const REMEDY = `Use at most ${LONGEST_NAME} lower-case letters and digits, with single hyphens between words.`;

type Named = Record<'name' | 'folder', string>;

const invalid = ({ name, folder }: Named, fault: string) => ({
  message: `The name ${quoted(name)} ${fault}.`,
  hint: isValidName(folder) ? `${REMEDY} The folder's name, "${folder}", would do.` : REMEDY,
});

export const nameInvalid = defineRule({
  id: 'name-invalid',
  summary: 'The name breaks the rules of the spec.',
  reason: 'The name becomes a command and a folder. Some agents silently skip a skill whose name is invalid.',
  remedy: REMEDY,
  severity: 'error',
  failing: withFields({ name: 'Deploy / Release' }),
  passing: withFields({}),
  messages: {
    stray: (values: Named & { character: string }) =>
      invalid(values, `holds ${values.character === ' ' ? 'a space' : JSON.stringify(values.character)}`),
    capitals: (values: Named) => invalid(values, 'has capital letters'),
    edge: (values: Named) => invalid(values, 'starts or ends with a hyphen'),
    double: (values: Named) => invalid(values, 'has two hyphens in a row'),
    long: (values: Named & { length: number }) => invalid(values, `has ${count(values.length)} characters`),
  },
  *checkSkill(skill) {
    const field = textFieldOf(skill, 'name');
    if (!field) return;
    const { span } = field;
    const values = { name: field.text, folder: skill.folderName };
    const name = field.text.normalize('NFKC');
    const character = /[^\p{L}\p{N}-]/u.exec(name)?.[0];
    const length = codePointLength(name);
    if (character) yield { messageId: 'stray', values: { ...values, character }, span };
    else if (name !== name.toLowerCase()) yield { messageId: 'capitals', values, span };
    else if (/^-|-$/.test(name)) yield { messageId: 'edge', values, span };
    else if (name.includes('--')) yield { messageId: 'double', values, span };
    else if (length > LONGEST_NAME) yield { messageId: 'long', values: { ...values, length }, span };
  },
});
