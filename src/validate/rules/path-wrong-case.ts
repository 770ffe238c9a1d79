import { posix } from 'node:path';
import { perSkill } from '../../library/link/skill-key.ts';
import { contains } from '../../model/position.ts';
import { supportingFiles, type MarkdownFile, type Skill, type SkillFile } from '../../model/skill.ts';
import { withBody } from '../example.ts';
import { caseFault, caseMessages, isTemplate } from '../link-faults.ts';
import { defineRule } from '../rule.ts';

/** Alone, these most often mean a file of the reader's project. */
const IN_EVERY_PROJECT = /^(skill|readme|agents|claude|changelog|contributing|security|licen[cs]e)\.\w+$/i;
/** Not `.js`, which ends the names of many products. */
const FILE_NAME = /(?<![\w./:-])[\w./-]{1,200}\.(md|txt|py|sh|json|ya?ml|csv|html|pdf)\b/gi;
const MOST_TO_SEARCH = 500;

const files = { 'skills/deploy/references/Hosts.md': '# Hosts\n' };

export const pathWrongCase = defineRule({
  id: 'path-wrong-case',
  summary: 'A path in backticks or in prose differs from the real file in letter case.',
  reason: 'An agent on Linux will not find the file.',
  remedy: 'Write the path exactly as the file is named.',
  severity: 'warning',
  fixable: true,
  failing: withBody('Read `references/hosts.md`.', files),
  passing: withBody('Read `references/Hosts.md`.', files),
  messages: caseMessages,
  *checkFile(file, skill) {
    if (isTemplate(file)) return;
    for (const link of file.links) {
      const real = link.target.kind === 'missing' && link.target.caseMatch;
      if (!real || link.kind !== 'code' || real === file.location || IN_EVERY_PROJECT.test(link.value))
        continue;
      yield caseFault(link, real, file.document);
    }
    yield* inProse(file, skill);
  },
});

/** Prose may mean another file of that name, so these come with no fix. */
function* inProse(file: MarkdownFile, skill: Skill) {
  const { text, bodyStart, references, fences, headings } = file.document;
  const misspelt = onlyMisspelt(skill);
  if (misspelt.size === 0) return;
  const notProse = [...references, ...fences, ...headings];
  for (const { 0: written, index } of text.matchAll(FILE_NAME)) {
    const real = [posix.dirname(file.path), '.']
      .map((folder) => misspelt.get(posix.join(folder, written).toLowerCase()))
      .find(Boolean);
    if (!real || real === file.location || index < bodyStart || IN_EVERY_PROJECT.test(written)) continue;
    if (notProse.some((span) => contains(span, index))) continue;
    const span = { start: index, end: index + written.length };
    yield { messageId: 'differs' as const, values: { written, real }, concerns: [real], span };
  }
}

/** The location of each file that the skill never spells rightly, by its path in lower case. */
const onlyMisspelt = perSkill((skill) => {
  const isSpelt = ({ path }: SkillFile) =>
    [skill.entry, ...skill.files].some(({ document }) => document?.text.includes(posix.basename(path)));
  const files = skill.files.length > MOST_TO_SEARCH ? [] : supportingFiles(skill);
  return new Map(
    files.filter((file) => !isSpelt(file)).map(({ path, location }) => [path.toLowerCase(), location]),
  );
});
