import type { Span } from '../../model/position.ts';
import type { Skill } from '../../model/skill.ts';
import { closest } from '../../model/text.ts';
import { withBody } from '../example.ts';
import { HOUSE_ERROR, type Rule } from '../rule.ts';
import { sectionsFor } from '../skeleton-use.ts';
import { quoted } from '../wording.ts';

const ADVICE = new Map([
  ['When to use', 'lists the requests that the skill is for'],
  ['Owns', 'says what this skill alone decides'],
  ['Procedure', 'gives the steps as a numbered list'],
  ['Guardrails', 'lists what the agent must never do'],
  ['Done', 'holds a checklist of what is true at the end'],
]);

const opening =
  '## When to use\n\nA release is ready.\n\n## Owns\n\nReleases.\n\n## Procedure\n\n1. Ship it.';
const done = '## Done\n\n- [ ] It is live.';

export const sectionMissing: Rule = {
  id: 'section-missing',
  summary: 'A section that the skeleton requires is missing.',
  reason: 'With the same sections in every skill, an agent and a reviewer both know where to look.',
  remedy: 'Add the section, or list your own heading for it under "skeleton.aliases" in the config.',
  severity: HOUSE_ERROR,
  failing: withBody(`${opening}\n\n${done}`),
  passing: withBody(`${opening}\n\n## Guardrails\n\n- Never skip staging.\n\n${done}`),
  *checkSkill(skill, { library }) {
    if (skill.entry.document.problem) return;
    const required = library.config.skeleton.sections;
    for (const [index, title] of required.entries()) {
      if (sectionsFor(skill, title).length > 0) continue;
      const [next] = required.slice(index + 1).flatMap((later) => sectionsFor(skill, later));
      const advice = ADVICE.has(title) ? ` that ${ADVICE.get(title)}` : '';
      yield {
        message: `The skill has no "${title}" section.`,
        hint: `Add a "## ${title}" section${advice}${next ? `, before ${quoted(next.heading.text)}` : ''}.`,
        span: next?.heading,
        ...nearMiss(skill, title),
      };
    }
  },
};

/** A line that was most likely meant as the section's heading, and why it is not. */
function nearMiss({ entry, sections }: Skill, title: string): { hint: string; span: Span } | undefined {
  const { blocks, headings, text } = entry.document;
  const isTitle = (words: string) => closest(words.replace(/\s+/g, ' ').trim(), [title]) !== undefined;
  const unspaced = blocks.find(
    ({ type, start }) =>
      type === 'paragraph' && isTitle(/^##([^\n]*)/.exec(text.slice(start, start + 80))?.[1] ?? ''),
  );
  if (unspaced) {
    return {
      hint: 'Put a plain space after "##". With none, or a no-break space, it is no heading.',
      span: unspaced,
    };
  }
  const heading =
    sections.find(({ kind, heading }) => !kind && isTitle(heading.text))?.heading ??
    headings.find(({ depth, topLevel, text }) => depth > 2 && topLevel && isTitle(text));
  return (
    heading && {
      hint: `If ${quoted(heading.text)} is that section, change its heading to "## ${title}".`,
      span: heading,
    }
  );
}
