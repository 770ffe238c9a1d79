import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import type { z } from 'zod';
import { SkillsiteError } from '../model/errors.ts';
import { positionAt } from '../model/position.ts';
import { closest } from '../model/text.ts';
import { decodeUtf8 } from '../model/utf8.ts';

/** Reads JSON with comments against a schema. Each fault names its line, and a mistyped key gets a suggestion. */
export function parseJsonFile<Schema extends z.ZodType>(
  file: string,
  bytes: Uint8Array,
  schema: Schema,
): z.output<Schema> {
  const text = decodeUtf8(bytes);
  if (text === undefined) throw new SkillsiteError(`${file} is not UTF-8.`, 'Save it as UTF-8.');
  const at = (offset: number) => {
    const { line, column } = positionAt(text, offset);
    return `${file}:${line}:${column}`;
  };

  const errors: ParseError[] = [];
  let tree: Node | undefined;
  let data: unknown;
  let repeated: Node | undefined;
  try {
    tree = parseTree(text, errors, { allowTrailingComma: true });
    [data, repeated] = tree ? [getNodeValue(tree), repeatedKey(tree)] : [];
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new SkillsiteError(`${file} nests too deep to read.`, 'Check its brackets.');
  }
  if (!tree || errors[0]) {
    const { offset = 0, length = 0, error } = errors[0] ?? {};
    const fault = error === undefined ? 'Empty' : printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
    // An address may hold a password, so the quotation ends at its scheme.
    const [token] = text.slice(offset, offset + Math.min(length, 30)).split(/(?<=:)\/\//);
    const found = token ? ` at ${JSON.stringify(token)}` : '';
    throw new SkillsiteError(
      `${at(offset)} is not valid JSON: ${fault.toLowerCase()}${found}.`,
      syntaxHint(text),
    );
  }

  if (repeated) {
    const message = `${at(repeated.offset)} the key ${JSON.stringify(repeated.value)} appears twice.`;
    throw new SkillsiteError(message, 'Keep one of the two, or merge them.');
  }

  const result = schema.safeParse(data, { error: describeIssue });
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, 20).map((issue) => {
    const path = issue.path.map((part) => (typeof part === 'number' ? part : String(part)));
    const unknownKey = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
    const node =
      findNodeAtLocation(tree, [...path, ...unknownKey]) ?? findNodeAtLocation(tree, path.slice(0, -1));
    const offset = (node?.parent?.type === 'property' ? node.parent : node)?.offset ?? 0;
    const message =
      issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : issue.message;
    return `${at(offset)} ${path.length > 0 ? `${path.join('.')}: ` : ''}${message}`;
  });
  throw new SkillsiteError(faults.join('\n'), `Correct ${file} and run the command again.`);
}

function syntaxHint(text: string): string {
  if (text.trim() === '') return 'The file is empty. Restore it, or delete it.';
  if (/^<{7} /m.test(text)) return 'Settle the merge conflict in it.';
  if (text.trimStart().startsWith('```')) return 'Remove the Markdown fence around it.';
  return 'Check the commas and brackets there, and put keys and text in straight double quotes.';
}

/** JSON readers keep the last of two equal keys, which would drop the first in silence. */
function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of children) {
    const key = type === 'object' ? child.children?.[0] : undefined;
    // A key such as `_comment` or `//` is a note, and may well repeat.
    if (key && seen.has(key.value) && /^[a-z]/i.test(String(key.value))) return key;
    seen.add(key?.value);
    const inner = repeatedKey(child);
    if (inner) return inner;
  }
  return undefined;
}

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type' && issue.input === undefined) return 'this key is required';
  if (issue.code === 'too_small' && issue.minimum === 1 && issue.origin !== 'number')
    return 'this cannot be empty';
  if (issue.code === 'invalid_value' && typeof issue.input === 'string') {
    const meant = closest(issue.input, issue.values.map(String));
    if (meant) return `unknown value "${issue.input}". Did you mean "${meant}"?`;
  }
  if (issue.code !== 'unrecognized_keys') return undefined;
  const known = issue.inst && 'shape' in issue.inst ? Object.keys(issue.inst.shape ?? {}) : [];
  return issue.keys
    .map((key) => {
      const meant = closest(key, known);
      return `unknown key "${key}". ${meant ? `Did you mean "${meant}"?` : `The keys are ${known.join(', ')}.`}`;
    })
    .join(' ');
}
