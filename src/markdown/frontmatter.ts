import type { Frontmatter, FrontmatterProblem } from '../model/document.ts';
import { limits } from '../model/limits.ts';
import { readFields } from './frontmatter-fields.ts';
import { LimitExceeded } from './parse-limits.ts';

const OPENING = /^---[ \t]*(?:([a-z]\w*)[ \t]*)?(?:\n|$)/i;
/** Up to twenty blank lines and comments, then what is plainly frontmatter. */
const LATE_OPENING =
  /^((?:[ \t]*(?:#[^\n]*|<!--(?:(?!-->)[^])*-->[ \t]*)?\n){0,20}[ \t]*)---[ \t]*\n(?=[\w-]+:)/;

export function noFrontmatter(...problems: FrontmatterProblem[]): Frontmatter {
  return { span: { start: 0, end: 0 }, fields: new Map(), problems };
}

/** Splits off and reads the frontmatter, which is only ever YAML data. Throws LimitExceeded. */
export function readFrontmatter(text: string): { frontmatter: Frontmatter; bodyStart: number } {
  const first = OPENING.exec(text);
  const opening = first ?? LATE_OPENING.exec(text.slice(0, 4000));
  if (!opening) {
    const problem: FrontmatterProblem = /^\+\+\+[ \t]*\n/.test(text)
      ? { kind: 'language', messageId: 'toml', start: 0, end: 3 }
      : { kind: 'missing', messageId: 'missing', start: 0, end: 0 };
    return { frontmatter: noFrontmatter(problem), bodyStart: 0 };
  }

  const start = opening[0].length;
  const closing = /(?<=^|\n)---[ \t]*(?:\n|$)/.exec(text.slice(start));
  if (!closing) return unclosed(text, start);
  const span = { start, end: start + closing.index };
  const bodyStart = span.end + closing[0].length;
  if (first?.[1]) {
    const values = { language: first[1] };
    return {
      frontmatter: noFrontmatter({
        kind: 'language',
        messageId: 'language',
        values,
        start: 0,
        end: start - 1,
      }),
      bodyStart,
    };
  }
  if (Buffer.byteLength(text.slice(start, span.end)) > limits.frontmatterBytes) {
    throw new LimitExceeded('frontmatterBytes', 0);
  }

  const frontmatter = readFields(text, span);
  const heading = text.slice(start, span.end).search(/\n\n#{1,6} /);
  // A rule further down the body looks like the closing line.
  if (
    heading !== -1 &&
    frontmatter.problems.some(({ kind, end }) => kind === 'syntax' && end > start + heading)
  ) {
    return unclosed(text, start);
  }
  if (!first) {
    const above = opening[1] ?? '';
    const what = above.trim() ? 'comment' : above.includes('\n') ? 'blank-line' : 'space';
    frontmatter.problems.unshift({
      kind: 'not-first',
      start: 0,
      end: above.length,
      messageId: 'not-first',
      values: { above: what },
      replacement: above.trim() ? undefined : '',
    });
  }
  const isProse = frontmatter.problems.some(({ kind }) => kind === 'not-a-map');
  return { frontmatter, bodyStart: isProse ? 0 : bodyStart };
}

/** The lines up to the first blank one are most likely the keys, so the skill keeps its name. */
function unclosed(text: string, start: number): { frontmatter: Frontmatter; bodyStart: number } {
  const length = text.slice(start, start + limits.frontmatterBytes).search(/\n[ \t]*\n|\n?$/);
  const frontmatter = readFields(text, { start, end: start + length });
  frontmatter.problems = [{ kind: 'unclosed', messageId: 'unclosed', start: 0, end: 3 }];
  return { frontmatter, bodyStart: frontmatter.fields.size > 0 ? start + length : 0 };
}
