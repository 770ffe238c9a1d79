import matter from 'gray-matter';
import { limits } from '../model/limits.ts';
import { readFields } from './frontmatter-fields.ts';

function refuse(): never {
  throw new Error('Frontmatter can only be YAML.');
}

/** The reader that SKILL.md has. gray-matter's own would make Dates, and fail on an unquoted colon. */
function yaml(block: string): object {
  if (Buffer.byteLength(block) > limits.frontmatterBytes) refuse();
  const { fields } = readFields(block, { start: 0, end: block.length });
  return Object.fromEntries(Array.from(fields, ([key, { typed }]) => [key, typed]));
}

/**
 * The frontmatter of a file whose faults need no positions, such as a guide. Each scalar is the string that was
 * typed. It is empty where there is none, or where it is too large or is not YAML.
 */
export function frontmatterData(text: string): Record<string, unknown> {
  const fromOpening = text.replace(/^(\s*<!--[^]*?-->){0,20}\s*/, '').replace(/\r\n?/g, '\n');
  try {
    // gray-matter runs a `---js` block unless that engine is replaced. Options also turn off its cache of failures.
    return matter({ content: fromOpening }, { engines: { yaml, javascript: refuse, json: refuse } }).data;
  } catch {
    return {};
  }
}
