import type { FrontmatterProblem } from '../model/document.ts';
import { limits } from '../model/limits.ts';
import { hasOneReading, intendedValue } from './intended-value.ts';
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
  const { yaml: fixed, values, problems } = quoteColons(yaml, offset);
  const lines = fixed.split('\n');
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
          messageId: 'indented-key',
          values: { key: strayKey, under: key },
        });
        lines[index] = (indent + strayKey).padEnd(whole.length) + (lines[index] ?? '').slice(whole.length);
        continue;
      }
      const raw = entry.slice(head.length);
      const start = lineStart + head.length;
      const value = intendedValue(raw);
      values.set(start, value);
      problems.push({
        kind: 'syntax',
        start,
        end: start + raw.length,
        messageId: 'value',
        values: { key, typed: raw, meant: value },
        replacement: hasOneReading(key, raw, indent.length) ? JSON.stringify(value) : undefined,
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
function quoteColons(yaml: string, offset: number): Repair {
  const values = new Map<number, string>();
  const problems: FrontmatterProblem[] = [];
  let lineStart = offset;
  const lines = yaml.split('\n').map((line) => {
    const [, key = '', colon, rest = ''] = MISTYPED_COLON.exec(line) ?? [];
    const start = lineStart + key.length;
    lineStart += line.length + 1;
    if (colon === undefined || problems.length >= MOST_PROBLEMS) return line;
    problems.push({
      kind: 'syntax',
      start,
      end: start + colon.length,
      messageId: 'colon',
      values: { key, colon },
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
