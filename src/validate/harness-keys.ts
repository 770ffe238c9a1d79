import type { FrontmatterField } from '../model/document.ts';
import { isMap, isTextOrTextList, SPEC_KEYS } from './fields.ts';

interface KeyType {
  expected: string;
  accepts(field: FrontmatterField): boolean;
}

const text: KeyType = { expected: 'text', accepts: ({ typed }) => typeof typed === 'string' };
const list: KeyType = { expected: 'text or a list of text', accepts: ({ typed }) => isTextOrTextList(typed) };
export const boolean: KeyType = {
  expected: 'true or false',
  accepts: ({ typed }) => typeof typed === 'string' && /^(true|false|yes|no|on|off|1|0)$/i.test(typed),
};
const oneOf = (...words: string[]): KeyType => ({
  expected: words.map((word) => `"${word}"`).join(' or '),
  accepts: ({ typed }) => typeof typed === 'string' && words.includes(typed),
});

/** The keys that Claude Code, Copilot and Cursor add to the spec's. */
export const agentKeys = new Map<string, KeyType>([
  ['when_to_use', text],
  ['argument-hint', text],
  ['model', text],
  ['agent', text],
  ['icon', text],
  ['color', text],
  ['disable-model-invocation', boolean],
  ['user-invocable', boolean],
  ['background', boolean],
  ['disallowed-tools', list],
  ['arguments', list],
  ['paths', list],
  ['effort', oneOf('low', 'medium', 'high', 'xhigh', 'max')],
  ['context', oneOf('fork')],
  ['shell', oneOf('bash', 'powershell')],
  ['hooks', { expected: 'a map', accepts: ({ value }) => isMap(value) }],
]);

/** Every top-level key that the spec, an agent or skillsite reads. */
export const KNOWN_KEYS = [
  ...SPEC_KEYS,
  ...agentKeys.keys(),
  'version',
  'tags',
  'category',
  'author',
  'internal',
];
