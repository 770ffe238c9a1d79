import { Lexer } from 'yaml';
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

export const yamlNotStrict = defineRule({
  id: 'yaml-not-strict',
  summary: 'The frontmatter uses YAML that the reference validator cannot read.',
  reason: 'It takes no brackets, braces, anchors or tags, and ends the frontmatter at any "---".',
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
    let start = frontmatter.span.start;
    let isScalar = false;
    for (const token of new Lexer().lex(yaml)) {
      const mark = token.charAt(0);
      const span = { start, end: start + token.length };
      if (!isScalar && FEATURES.has(mark)) yield { messageId: 'feature', values: { mark }, span };
      isScalar = token === SCALAR;
      if (!isScalar && !OTHER_MARKS.includes(token)) start = span.end;
    }
  },
});
