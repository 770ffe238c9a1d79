import { stringify, type TomlTable, type TomlValue } from 'smol-toml';
import { SkillsiteError } from '../../model/errors.ts';
import { closest } from '../../model/text.ts';
import { parseToolList } from '../../library/read/tool-list.ts';
import { parseToml } from './parse-toml.ts';

export interface TomlSkill {
  name?: string;
  description?: string;
  /** The other keys of `[metadata]`, as text. */
  metadata: Map<string, string>;
  summary?: string;
  /** A list of steps, or one text that holds them all. */
  steps: string[] | string;
  tools: { required: string[]; optional: string[] };
  examples: { user?: string; assistant?: string; toolCall?: string }[];
  /** The comments and whatever has no place in a SKILL.md, as TOML. */
  rest: string;
  warnings: string[];
}

const KEYS = {
  metadata: ['name', 'version', 'description', 'author'],
  instructions: ['summary', 'steps'],
  tools: ['required', 'optional'],
  examples: ['user', 'assistant', 'tool_call'],
};

const isTable = (value: unknown): value is TomlTable =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
const isTextList = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');
const tidy = (text: string) => text.replace(/^\s*\n/, '').trimEnd();

/** Each value that is understood is taken out of the file's tables, so what remains of them is the `rest`. */
export function readTomlSkill(file: string, bytes: Uint8Array): TomlSkill {
  const { values, typed, comments } = parseToml(file, bytes);
  const [metadata = {}, instructions = {}, tools = {}, typedMetadata = {}] = [
    values.metadata,
    values.instructions,
    values.tools,
    typed.metadata,
  ].map((value) => (isTable(value) ? value : undefined));
  const examples = [values.examples].flat().filter(isTable);

  const facts = new Map<string, string>();
  for (const [key, value] of Object.entries(typedMetadata)) {
    if (typeof value === 'object' && !isTextList(value)) continue;
    const text = [value].flat().join(', ').trim();
    if (text || !KEYS.metadata.includes(key)) facts.set(key, text);
    Reflect.deleteProperty(metadata, key);
  }
  const skill = {
    name: facts.get('name'),
    description: facts.get('description'),
    metadata: new Map([...facts].filter(([key]) => key !== 'name' && key !== 'description')),
    summary: takeText(instructions, 'summary'),
    steps: takeText(instructions, 'steps') ?? takeList(instructions, 'steps'),
    tools: { required: takeTools(tools, 'required'), optional: takeTools(tools, 'optional') },
    examples: examples.map((example) => ({
      user: takeText(example, 'user'),
      assistant: takeText(example, 'assistant'),
      toolCall: takeText(example, 'tool_call'),
    })),
  };
  if (!skill.name && !skill.description && !skill.summary && skill.steps.length === 0) {
    const found = Object.keys(values).slice(0, 10).join(', ') || 'nothing';
    throw new SkillsiteError(
      `${file} is not a TOML skill: it gives no name, description, summary or steps. It holds ${found}.`,
      'A TOML skill has name and description under [metadata], and summary and steps under [instructions].',
    );
  }

  const left = Object.entries(values).filter(([key, value]) => !(Object.hasOwn(KEYS, key) && isSpent(value)));
  const rest = [comments.join('\n'), stringify(Object.fromEntries(left), { numbersAsFloat: true }).trim()];
  const misspelt = [...skill.metadata.keys()].flatMap((key) => {
    const meant = closest(key, KEYS.metadata);
    return meant && !facts.has(meant) ? [`metadata.${key} is kept as it is. Did you mean "${meant}"?`] : [];
  });
  return {
    ...skill,
    rest: rest.filter(Boolean).join('\n\n'),
    warnings: [...misspelt, ...new Set(left.flatMap(([key, value]) => warningsFor(key, value)))],
  };
}

function takeText(table: TomlTable, key: string): string | undefined {
  const value = table[key];
  if (typeof value !== 'string') return undefined;
  Reflect.deleteProperty(table, key);
  return tidy(value) || undefined;
}

function takeList(table: TomlTable, key: string): string[] {
  const value = table[key];
  if (!isTextList(value)) return [];
  Reflect.deleteProperty(table, key);
  return value.map(tidy).filter(Boolean);
}

const takeTools = (table: TomlTable, key: string) => [
  ...parseToolList(takeText(table, key)),
  ...takeList(table, key),
];

function isSpent(value: TomlValue): boolean {
  return Array.isArray(value) ? value.every(isSpent) : isTable(value) && Object.keys(value).length === 0;
}

function warningsFor(name: string, value: TomlValue): string[] {
  function warning(path: string, key: string, known: string[]): string {
    const kept = 'so it is kept under "Other settings".';
    if (known.includes(key)) return `${path} is not of the expected type, ${kept}`;
    const meant = closest(key, known);
    return `${path} is not part of a TOML skill, ${kept}${meant ? ` Did you mean "${meant}"?` : ''}`;
  }
  const known = Object.entries(KEYS).find(([key]) => key === name)?.[1];
  const tables = name === 'examples' ? [value].flat() : [value];
  if (!known || !tables.every(isTable)) return [warning(name, name, Object.keys(KEYS))];
  return tables.flatMap((table) => Object.keys(table).map((key) => warning(`${name}.${key}`, key, known)));
}
