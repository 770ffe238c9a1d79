import { Lexer } from 'yaml';
import type { FrontmatterField } from '../../model/document.ts';
import type { Span } from '../../model/position.ts';
import { withFields } from '../example.ts';
import { defineRule } from '../rule.ts';

const FEATURES = new Map([
  ['[', 'a list in brackets'],
  ['{', 'a map in braces'],
  ['&', 'an anchor'],
  ['!', 'a tag'],
]);
/** The lexer's marks for "a scalar follows" and the like, which stand for no text. */
const [SCALAR, ...OTHER_MARKS] = ['\x1f', '\x02', '\x18'];

/** YAML allows these only as escapes. */
const UNPRINTABLE = /[^\t\n -~\x85\xa0-\ufffd]/;

export const yamlNotStrict = defineRule({
  id: 'yaml-not-strict',
  summary: 'The frontmatter uses YAML that the reference validator cannot read.',
  reason:
    'It takes no brackets, braces, anchors, tags, merge keys, control characters or unquoted tabs. It wants maps that stand side by side to have the same indent, and ends the frontmatter at any "---".',
  remedy: 'Write lists as "- item" lines and maps as "key: value" lines, and spell each value out.',
  severity: 'error',
  targets: ['agentskills'],
  failing: withFields({ 'allowed-tools': '[Read, Grep]' }),
  passing: withFields({ 'allowed-tools': 'Read Grep' }),
  messages: {
    fence: {
      message: 'The reference validator ends the frontmatter at this "---".',
      hint: 'Use a dash, or fewer hyphens.',
    },
    tab: {
      message: 'The reference validator rejects a tab outside quotes.',
      hint: 'Use a space, or put the value in quotes.',
    },
    unprintable: ({ code }: { code: string }) => ({
      message: `The reference validator rejects the control character U+${code}.`,
      hint: 'Remove it.',
    }),
    merge: 'The reference validator rejects the merge key "<<".',
    indent: ({ key, first }: Record<'key' | 'first', string>) => ({
      message: `The reference validator rejects "${key}", whose keys are not indented like those of "${first}".`,
      hint: 'Indent both by the same number of spaces.',
    }),
    feature: ({ mark }: { mark: string }) => `The reference validator rejects ${FEATURES.get(mark)}.`,
  },
  *checkSkill({ entry }) {
    const { text, frontmatter } = entry.document;
    if (frontmatter.problems.length > 0) return;
    const yaml = text.slice(frontmatter.span.start, frontmatter.span.end);
    if (yaml.includes('---')) {
      const start = frontmatter.span.start + yaml.indexOf('---');
      yield { messageId: 'fence', span: { start, end: start + 3 } };
    }
    const unprintable = UNPRINTABLE.exec(yaml);
    if (unprintable) {
      const code = unprintable[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
      yield {
        messageId: 'unprintable',
        values: { code },
        span: characterAt(frontmatter.span.start + unprintable.index),
      };
    }
    for (const fields of mapsIn(frontmatter.fields)) {
      const merge = fields.get('<<');
      if (merge && text[merge.key.start] === '<') yield { messageId: 'merge', span: merge.key };
      const maps = [...fields].filter(([, field]) => field.fields && text[field.span.start] !== '{');
      const indents = maps.map(([, { span }]) => span.start - text.lastIndexOf('\n', span.start));
      const [first, odd] = [maps[0], maps.find((_, index) => indents[index] !== indents[0])];
      if (first && odd)
        yield { messageId: 'indent', values: { key: odd[0], first: first[0] }, span: odd[1].key };
    }
    let start = frontmatter.span.start;
    let isScalar = false;
    let isInBlock = false;
    for (const token of new Lexer().lex(yaml)) {
      const mark = token.charAt(0);
      const span = { start, end: start + token.length };
      if (!isScalar && FEATURES.has(mark)) yield { messageId: 'feature', values: { mark }, span };
      const mayHoldTab = isScalar ? isInBlock : /^["'#]/.test(token);
      if (!mayHoldTab && token.includes('\t'))
        yield { messageId: 'tab', span: characterAt(start + token.indexOf('\t')) };
      isInBlock = !isScalar && (isInBlock || mark === '|' || mark === '>');
      isScalar = token === SCALAR;
      if (!isScalar && !OTHER_MARKS.includes(token)) start = span.end;
    }
  },
});

const characterAt = (start: number): Span => ({ start, end: start + 1 });

type Fields = ReadonlyMap<string, FrontmatterField>;

function mapsIn(fields: Fields): Fields[] {
  return [fields, ...[...fields.values()].flatMap((field) => (field.fields ? mapsIn(field.fields) : []))];
}
