import type { FrontmatterProblem } from '../model/document.ts';
import { limits } from '../model/limits.ts';
import { truncate } from '../model/text.ts';
import { parseYaml } from './parse-yaml.ts';

/** Each costs a parse, and more would tell the author nothing new. */
export const MOST_PROBLEMS = 20;

export interface Repair {
  /** As long as the original, so offsets hold, with each broken value blanked. */
  yaml: string;
  /** What each blanked value was meant to be, by its offset. */
  values: Map<number, string>;
  problems: FrontmatterProblem[];
}

const ENTRY = /^( *)([\w.-]+):[ \t]+(?=\S)/;
const OWN_LINE = /^ *(?:[\w.-]+:(?:\s|$)|- |#)/;
const MISTYPED_COLON = /^([a-z][a-z_-]*)(:[\u00a0\u3000]|：[ \t]?|:(?=[^\s/:]))(.*)/;
const STRAY_KEY = /^([ \t]+)([a-z][a-z_-]*:)(?=\s)/;

/** Finds the values that YAML cannot read as typed, one entry at a time, and works out their quoted form. */
export function repairYaml(yaml: string, offset: number): Repair {
  const { yaml: mended, values, problems } = mendColons(yaml, offset);
  const lines = mended.split('\n');
  let lineStart = offset;
  // An entry with a stray key is parsed again once that is moved, which could go on for every line.
  let budget = 2 * limits.frontmatterBytes;
  for (let index = 0; index < lines.length && problems.length < MOST_PROBLEMS && budget > 0;) {
    const [head = '', indent = '', key = ''] = ENTRY.exec(lines[index] ?? '') ?? [];
    const count = head ? lengthOfEntry(lines, index, indent.length) : 1;
    const entry = lines.slice(index, index + count).join('\n');
    budget -= entry.length;
    const stray = STRAY_KEY.exec(lines[index + 1] ?? '');
    if (head && parseYaml(entry, yaml).fault) {
      if (stray && count > 1 && !/^[|>"']/.test(entry.slice(head.length))) {
        const [whole, spaces = '', strayKey = ''] = stray;
        lineStart += (lines[index++]?.length ?? 0) + 1;
        problems.push({
          kind: 'syntax',
          start: lineStart,
          end: lineStart + spaces.length,
          message: `"${strayKey}" is indented, so YAML reads it as part of "${key}".`,
          hint: `Line it up with "${key}:". If it belongs to that value, put the whole value in double quotes.`,
        });
        lines[index] = (indent + strayKey).padEnd(whole.length) + (lines[index] ?? '').slice(whole.length);
        continue;
      }
      const raw = entry.slice(head.length);
      const start = lineStart + head.length;
      const value = intendedValue(raw);
      const replacement = JSON.stringify(value);
      values.set(start, value);
      problems.push({
        kind: 'syntax',
        start,
        end: start + raw.length,
        message: `YAML cannot read the value of "${key}": ${causeOf(raw)}.`,
        hint: `Quote it: ${key}: ${JSON.stringify(truncate(value, 1100))}`,
        // An unfinished list or map may be meant as one, so quoting it is only a suggestion.
        replacement: /^[[{][^\]}]*$/.test(raw) ? undefined : replacement,
      });
      const blanked = (head + 'x').padEnd(entry.length);
      lines.splice(index, count, blanked);
      index++;
    } else index += count;
    lineStart += entry.length + 1;
  }
  return { yaml: lines.join('\n'), values, problems: problems.sort((a, b) => a.start - b.start) };
}

/** A key with no plain ": " after it would otherwise pass for more of the value above. */
function mendColons(yaml: string, offset: number): Repair {
  const values = new Map<number, string>();
  const problems: FrontmatterProblem[] = [];
  let lineStart = offset;
  const lines = yaml.split('\n').map((line) => {
    const [, key = '', colon, rest = ''] = MISTYPED_COLON.exec(line) ?? [];
    const start = lineStart + key.length;
    lineStart += line.length + 1;
    if (colon === undefined || problems.length >= MOST_PROBLEMS) return line;
    const fault =
      colon === ':'
        ? 'has no space after its colon'
        : colon.startsWith(':')
          ? 'has a no-break or wide space after its colon'
          : 'has a full-width colon';
    problems.push({
      kind: 'syntax',
      start,
      end: start + colon.length,
      message: `"${key}" ${fault}, so YAML does not read it as a key.`,
      hint: `Write "${key}: ", with a plain colon and space. If the line belongs to the value above, indent it.`,
    });
    if (colon.length === 2) return `${key}: ${rest}`;
    values.set(start + 2, intendedValue(rest));
    return (rest.length > 1 ? `${key}: x` : `${key}:`).padEnd(line.length);
  });
  return { yaml: lines.join('\n'), values, problems };
}

/** How many lines the entry at `first` takes, a value that runs on without its indent included. */
function lengthOfEntry(lines: string[], first: number, indent: number): number {
  let count = 1;
  for (let index = first + 1; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (line.trim() === '') continue;
    if (line.search(/\S/) <= indent && OWN_LINE.test(line)) break;
    count = index - first + 1;
  }
  return count;
}

function intendedValue(raw: string): string {
  const lines = raw.replace(/^[|>][+-]?[ \t]*\n/, '').split('\n');
  const text = lines
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ');
  return /^(["'])(.*)\1$/s.exec(text)?.[2] ?? text;
}

function causeOf(raw: string): string {
  if (/\n[^ \n]/.test(raw)) return 'it runs on to a line that is not indented with spaces';
  if (/^["']/.test(raw)) return 'its quotes do not pair up, or a backslash inside them is not doubled';
  if (/^[`@%*&![{|>,?-]/.test(raw)) return `it starts with ${raw.charAt(0)}`;
  return /:(\s|$)/.test(raw)
    ? 'it holds a colon followed by a space'
    : 'it holds a character that YAML reserves';
}
