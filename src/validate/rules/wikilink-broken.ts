import { posix } from 'node:path';
import { perSkill } from '../../library/link/skill-key.ts';
import { withBody } from '../example.ts';
import { isTemplate } from '../link-faults.ts';
import { nameFinder } from '../name-finder.ts';
import { defineRule, LINK_SEVERITY } from '../rule.ts';
import { quoted } from '../wording.ts';

const files = { 'skills/deploy/nodes/rollback.md': '# Rollback\n' };

const nodeName = ({ path }: { path: string }) => posix.basename(path, '.md');
const nodeFinderOf = perSkill((skill) =>
  nameFinder(
    skill.files.flatMap(({ document, path, location }) => (document ? [{ path, location }] : [])),
    nodeName,
  ),
);

export const wikilinkBroken = defineRule({
  id: 'wikilink-broken',
  summary: 'In a skill that has nodes, a wikilink names neither a file of the skill nor a skill.',
  reason: 'The agent cannot load the node that it is sent to.',
  remedy: 'Correct the name, or add the node. To show the brackets as text, put them in backticks.',
  severity: LINK_SEVERITY,
  failing: withBody('On failure, see [[undo]].', files),
  passing: withBody('On failure, see [[rollback]].', files),
  messages: {
    missing: ({ name }: { name: string }) =>
      `${quoted(`[[${name}]]`)} names no file of this skill, and no skill.`,
  },
  *checkFile(file, skill) {
    if (isTemplate(file)) return;
    for (const link of file.links) {
      if (link.kind !== 'wikilink' || link.target.kind !== 'missing') continue;
      const node = nodeFinderOf(skill)(posix.basename(link.target.location, '.md'));
      yield {
        messageId: 'missing',
        values: { name: link.value },
        suggestion: node && { text: `[[${nodeName(node)}]]`, location: node.location },
        span: link,
      };
    }
  },
});
