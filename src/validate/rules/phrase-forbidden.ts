import { configPattern } from '../../model/config-pattern.ts';
import { contains, type Span } from '../../model/position.ts';
import { configFile, withBody } from '../example.ts';
import { defineRule } from '../rule.ts';
import { directivesIn } from '../silencing.ts';
import { quoted } from '../wording.ts';

/** A pattern that matches everywhere would bury the report. */
const MOST_PER_FILE = 50;
/** A letter of a script that puts spaces between its words. */
const IN_WORD = '[\\p{sc=Latin}\\p{sc=Greek}\\p{sc=Cyrillic}\\p{N}_]';

const config = configFile({ forbid: [{ phrase: 'force push', message: 'Open a pull request.' }] });

export const phraseForbidden = defineRule({
  id: 'phrase-forbidden',
  summary: 'A Markdown file of a skill holds a phrase that "forbid" in the config lists.',
  reason: 'The library bans it in its own skills, in frontmatter and code too.',
  remedy: 'Reword the text.',
  severity: 'error',
  ownSkillsOnly: true,
  failing: withBody('Then force push the branch.', config),
  passing: withBody('Then open a pull request.', config),
  messages: {
    found: ({ text, advice }: { text: string; advice?: string }) => ({
      message: `This library forbids ${quoted(text)}.`,
      hint: advice,
    }),
  },
  *checkFile({ document }, _, { library, isSilenced }) {
    const { text } = document;
    for (const { phrase, pattern = '', message } of library.config.forbid ?? []) {
      let left = MOST_PER_FILE;
      for (const span of phrase ? phrasesIn(text, phrase) : matchesIn(text, pattern)) {
        // The reason that a silencing comment gives may quote the phrase.
        const isReason = directivesIn(document).some(({ comment }) => contains(comment, span.start));
        if (isReason || isSilenced(document, this.id, span.start)) continue;
        const found = text.slice(span.start, span.end).replace(/\s+/g, ' ');
        yield { messageId: 'found', values: { text: found, advice: message }, span };
        if (--left === 0) break;
      }
    }
  },
});

/** Whole words in any letter case, across a line break too, with either kind of apostrophe. */
function* phrasesIn(text: string, phrase: string): Generator<Span> {
  const words = phrase
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    .replace(/\s+/g, '\\s+')
    .replace(/['’]/g, "['’]");
  const before = new RegExp(`^${IN_WORD}`, 'u').test(phrase) ? `(?<!${IN_WORD})` : '';
  const after = new RegExp(`${IN_WORD}$`, 'u').test(phrase) ? `(?!${IN_WORD})` : '';
  for (const { 0: found, index } of text.matchAll(new RegExp(before + words + after, 'giu'))) {
    yield { start: index, end: index + found.length };
  }
}

/** The first match on each line, so that the time stays in proportion to the text. */
function* matchesIn(text: string, source: string): Generator<Span> {
  const pattern = configPattern(source);
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    if (!pattern.test(line)) continue;
    const matcher = pattern.matcher(line);
    if (matcher.find()) yield { start: index + matcher.start(), end: index + matcher.end() };
  }
}
