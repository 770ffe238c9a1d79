import { textOf, type JsonNode } from '../../files/json-tree.ts';
import type { ManifestFile } from './manifest-file.ts';

const isText = ({ value }: JsonNode) => typeof value === 'string';
const isTexts = ({ items }: JsonNode) => items?.every(isText) === true;
const isObject = ({ members }: JsonNode) => members !== undefined;

const SHAPES = {
  text: isText,
  name: (node) => textOf(node) !== undefined,
  texts: isTexts,
  boolean: ({ value }) => typeof value === 'boolean',
  object: isObject,
  list: ({ items }) => items !== undefined,
  person: (node) => textOf(node, 'name') !== undefined,
  paths: (node) => isText(node) || isTexts(node),
  'paths-or-object': (node) => (node.items ?? [node]).every((item) => isText(item) || isObject(item)),
  source: (node) => textOf(node) !== undefined || isObject(node),
} satisfies Record<string, (node: JsonNode) => boolean>;

type Shape = keyof typeof SHAPES;
type Fields = Record<string, Shape>;

export const PLUGIN_FIELDS: Fields = {
  name: 'name',
  version: 'text',
  description: 'text',
  author: 'person',
  homepage: 'text',
  repository: 'text',
  license: 'text',
  keywords: 'texts',
  skills: 'paths',
  agents: 'paths',
  commands: 'paths-or-object',
  hooks: 'paths-or-object',
  mcpServers: 'paths-or-object',
  lspServers: 'paths-or-object',
};

export const ENTRY_FIELDS: Fields = {
  ...PLUGIN_FIELDS,
  source: 'source',
  category: 'text',
  tags: 'texts',
  strict: 'boolean',
};

export const MARKETPLACE_FIELDS: Fields = {
  name: 'name',
  owner: 'person',
  plugins: 'list',
  description: 'text',
  version: 'text',
  metadata: 'object',
};

/** Other agents publish no strict schema, so only the required keys are checked in their files. */
export function checkFields(file: ManifestFile, node: JsonNode, fields: Fields, required: string[]): void {
  if (!node.members) return file.report(node, { kind: 'plugin-field', shape: 'object' });
  for (const [key, shape] of Object.entries(fields)) {
    const member = node.members.get(key);
    const isRequired = required.includes(key);
    if (!member && isRequired) file.report(node, { kind: 'plugin-field', key, shape, missing: true });
    if (member && (isRequired || file.format === 'claude') && !SHAPES[shape](member))
      file.report(member, { kind: 'plugin-field', key, shape });
  }
}
