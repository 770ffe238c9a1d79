import { posix } from 'node:path';
import type { Library } from '../../model/library.ts';
import { contains, type Span } from '../../model/position.ts';
import type { MarkdownFile, Skill } from '../../model/skill.ts';
import { withConfig } from '../example.ts';
import {
  bareRow,
  END_MARK,
  linkEntries,
  markedTable,
  nameEntries,
  rowOf,
  START_MARK,
  type Entry,
} from '../readme-list.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const withReadme = (text: string) => withConfig({ readme: true }, { 'README.md': `# Skills\n\n${text}\n` });
const BY_FIX = 'Run "skillsite validate --fix" to rewrite the table.';

export const readmeOutOfDate = defineRule({
  id: 'readme-out-of-date',
  summary: 'With "readme" in the config, the README lacks a skill, or lists one that is gone.',
  reason: 'People who open the repository learn from the README which skills there are.',
  remedy: `Add a row that links to the skill. To have the table written for you, put <!-- ${START_MARK} --> and <!-- ${END_MARK} --> in the README.`,
  severity: 'error',
  fixable: true,
  failing: withReadme(`<!-- ${START_MARK} -->\n<!-- ${END_MARK} -->`),
  passing: withReadme('- [deploy](skills/deploy/SKILL.md)'),
  messages: {
    unread: {
      message:
        'The config asks for a README that lists every skill, but there is no README.md that can be read.',
      hint: 'Add README.md, as UTF-8 text of at most 2 MiB, or take "readme" out of the config.',
    },
    unpaired: {
      message: 'The marks around the table of skills are not a pair.',
      hint: `Write <!-- ${START_MARK} --> once, and <!-- ${END_MARK} --> once below it.`,
    },
    unlisted: ({ name, isMarked }: { name: string; isMarked: boolean }) => ({
      message: `The README does not list the skill ${quoted(name)}.`,
      hint: isMarked ? BY_FIX : undefined,
    }),
    gone: ({ name }: { name: string }) => ({
      message: `The README lists ${quoted(name)}, but the library has no such skill.`,
      hint: 'Correct the name, or take it out of the list.',
    }),
    outdated: ({ name }: { name?: string }) => ({
      message: `The README's ${name === undefined ? 'table of skills' : `row for ${quoted(name)}`} is out of date.`,
      hint: BY_FIX,
    }),
  },
  *checkLibrary({ library }) {
    const { readme: file, config } = library;
    if (!config.readme) return;
    if (!file || file.document.problem) return yield { messageId: 'unread' };
    const own = library.skills.filter(({ layer, internal }) => layer === 'library' && !internal);
    const marks = file.document.comments.filter(({ text }) => text === START_MARK || text === END_MARK);
    const [start, end, another] = marks;
    if (!start) return yield* checkList(file, own, library);
    if (start.text !== START_MARK || end?.text !== END_MARK || another) {
      return yield { messageId: 'unpaired', file, span: another ?? start };
    }
    yield* checkTable(file, { start: start.start, end: end.end }, own);
  },
});

function* checkTable(file: MarkdownFile, span: Span, skills: Skill[]) {
  const [written, replacement] = [file.document.text.slice(span.start, span.end), markedTable(skills)];
  if (bareRow(written) === bareRow(replacement)) return;
  const rows = new Set(written.split('\n').map(bareRow));
  const linked = new Set(
    linkEntries(file.document)
      .filter(({ start }) => contains(span, start))
      .map(({ text }) => text),
  );
  const stale = skills.filter((skill) => !rows.has(bareRow(rowOf(skill))));
  for (const skill of stale) {
    const place = { skill, file, span, replacement };
    if (linked.has(skill.path))
      yield { messageId: 'outdated' as const, values: { name: skill.name }, ...place };
    else yield { messageId: 'unlisted' as const, values: { name: skill.name, isMarked: true }, ...place };
  }
  if (stale.length === 0) yield { messageId: 'outdated' as const, values: {}, file, span, replacement };
}

function* checkList(file: MarkdownFile, own: Skill[], library: Library) {
  const [links, names] = [linkEntries(file.document), nameEntries(file.document)];
  const listed = new Set([...links, ...names].map(({ text }) => text));
  for (const skill of own) {
    const { name, path } = skill;
    if (listed.has(name) || listed.has(path) || links.some(({ text }) => text.endsWith(`/${path}`))) continue;
    yield { messageId: 'unlisted' as const, values: { name, isMarked: false }, skill, file };
  }

  const known = new Set([
    ...library.skills.map(({ name }) => name),
    ...library.upstream.flatMap(({ skills }) => skills),
  ]);
  const isKnown = ({ text }: Entry) => known.has(text);
  const homes = new Set(own.map(({ path }) => posix.dirname(path)).filter((home) => home !== '.'));
  const exists = (path: string) =>
    library.locations.has(path) || [...library.locations].some((other) => other.startsWith(`${path}/`));
  const deadLinks = links.filter(({ text }) => homes.has(posix.dirname(text)) && !exists(text));
  // In a table whose rows mostly start with a skill's name, so should the rest, apart from its header.
  const deadRows = file.document.blocks.flatMap((block) => {
    const rows = block.type === 'table' ? names.filter(({ start }) => contains(block, start)) : [];
    const body = rows.filter(({ start }) => start > file.document.text.indexOf('\n', block.start));
    return body.filter(isKnown).length * 2 >= body.length ? body.filter((row) => !isKnown(row)) : [];
  });
  const gone = new Map([...deadRows, ...deadLinks].map((entry) => [posix.basename(entry.text), entry]));
  for (const [name, span] of gone) yield { messageId: 'gone' as const, values: { name }, file, span };
}
