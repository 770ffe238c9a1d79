import { AGENT_KEYS } from '../model/agents.ts';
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
const oneOf = (words: readonly string[]): KeyType => ({
  expected: words.map((word) => `"${word}"`).join(' or '),
  accepts: ({ typed }) => typeof typed === 'string' && words.includes(typed),
});

const map: KeyType = { expected: 'a map', accepts: ({ value }) => isMap(value) };

/** The keys that agents add to the spec's. */
export const agentKeys = new Map(
  Array.from(AGENT_KEYS, ([key, type]) => [
    key,
    typeof type === 'string' ? { text, list, boolean, map }[type] : oneOf(type),
  ]),
);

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
