import { posix } from 'node:path';
import type { Link, MarkdownFile, Skill } from '../../model/skill.ts';
import { withBody } from '../example.ts';
import { isStandIn, isTemplate, nearestFile, nearestSkill } from '../link-faults.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const SURELY_BUNDLED = /^(\$\{?\w*SKILL_DIR|\{baseDir\})|^(\.\.\/)+[^/]+\/SKILL\.md/;
/** Words before a path that make it an example, or a file that is yet to be written. */
const NOT_YET_THERE =
  /\b(e\.g\.|(for )?example|such as|like|good|bad|create[sd]?|generate[sd]?|(writes?|written|saved?|saves|outputs?)( \w+){0,3} (to|as|in))[\s,:*(]+(an? |the |new )*$/i;

const files = { 'skills/deploy/references/hosts.md': '# Hosts\n' };

export const pathMissing = defineRule({
  id: 'path-missing',
  summary: "A path in backticks points into the skill's own folders, at a file that is not there.",
  reason:
    "The agent is told to read or run a file that it does not have. Paths in the reader's project are left alone.",
  remedy: 'Correct the path, or add the file.',
  severity: 'warning',
  failing: withBody('Read `references/servers.md`, then edit `src/config.ts`.', files),
  passing: withBody('Read `references/hosts.md`, then edit `src/config.ts`.', files),
  messages: {
    missing: ({ path }: { path: string }) => `There is no file ${quoted(path)}.`,
  },
  *checkFile(file, skill, { library }) {
    if (isTemplate(file)) return;
    for (const link of file.links) {
      const { target } = link;
      if (link.kind !== 'code' || target.kind !== 'missing' || target.caseMatch) continue;
      if (!isMeantAsBundled(link, file, skill) || isStandIn(link)) continue;
      const before = file.document.text.slice(Math.max(link.context.start, link.start - 60), link.start);
      if (NOT_YET_THERE.test(before)) continue;
      yield {
        messageId: 'missing',
        values: { path: link.value },
        concerns: [target.location],
        suggestion: nearestFile(target.location, skill) ?? nearestSkill(link, library),
        span: link,
      };
    }
  },
});

function isMeantAsBundled({ value }: Link, file: MarkdownFile, skill: Skill): boolean {
  const path = posix.normalize(value.replace(/#.*/, ''));
  if (!/\/.*\.\w+$/.test(path)) return false;
  if (SURELY_BUNDLED.test(value) || (file === skill.entry && /^references\/.*\.md$/.test(path))) return true;
  const folder = posix.dirname(path.startsWith('..') ? posix.join(file.path, '..', path) : path);
  // Projects have these too, so a bundled folder of that name proves nothing.
  if (/^(\.|(src|docs?|tests?|lib|config|public)(\/|$))/.test(folder)) return false;
  return skill.files.some((other) => other.path.startsWith(`${folder}/`));
}
