import type { Skill } from '../../model/skill.ts';
import { closest } from '../../model/text.ts';
import { withBody } from '../example.ts';
import { defineRule, HOUSE_ERROR } from '../rule.ts';
import { sectionsFor } from '../skeleton-use.ts';
import { quoted } from '../wording.ts';

const ADVICE = new Map([
  ['When to use', 'lists the requests that the skill is for'],
  ['Owns', 'says what this skill alone decides'],
  ['Procedure', 'gives the steps as a numbered list'],
  ['Guardrails', 'lists what the agent must never do'],
  ['Done', 'holds a checklist of what is true at the end'],
]);

const lacks = (title: string, hint: string) => ({ message: `The skill has no "${title}" section.`, hint });

const opening =
  '## When to use\n\nA release is ready.\n\n## Owns\n\nReleases.\n\n## Procedure\n\n1. Ship it.';
const done = '## Done\n\n- [ ] It is live.';

export const sectionMissing = defineRule({
  id: 'section-missing',
  summary: 'A section that the skeleton requires is missing.',
  reason: 'With the same sections in every skill, an agent and a reviewer both know where to look.',
  remedy: 'Add the section, or list your own heading for it under "skeleton.aliases" in the config.',
  severity: HOUSE_ERROR,
  failing: withBody(`${opening}\n\n${done}`),
  passing: withBody(`${opening}\n\n## Guardrails\n\n- Never skip staging.\n\n${done}`),
  messages: {
    absent: ({ title, next }: { title: string; next?: string }) => {
      const advice = ADVICE.has(title) ? ` that ${ADVICE.get(title)}` : '';
      return lacks(
        title,
        `Add a "## ${title}" section${advice}${next === undefined ? '' : `, before ${quoted(next)}`}.`,
      );
    },
    unspaced: ({ title }: { title: string }) =>
      lacks(title, 'Put a plain space after "##". With none, or a no-break space, it is no heading.'),
    misnamed: ({ title, heading }: Record<'title' | 'heading', string>) =>
      lacks(title, `If ${quoted(heading)} is that section, change its heading to "## ${title}".`),
  },
  *checkSkill(skill, { library }) {
    if (skill.entry.document.problem) return;
    const { sections: required, recommended } = library.config.skeleton;
    for (const [index, title] of required.entries()) {
      if (sectionsFor(skill, title).length > 0) continue;
      const [next] = required.slice(index + 1).flatMap((later) => sectionsFor(skill, later));
      const fault = nearMiss(skill, title) ?? {
        messageId: 'absent' as const,
        values: { title, next: next?.heading.text },
        span: next?.heading,
      };
      yield { ...fault, severity: recommended?.includes(title) ? 'warning' : undefined };
    }
  },
});

/** A line that was most likely meant as the section's heading, and why it is not. */
function nearMiss({ entry, sections }: Skill, title: string) {
  const { blocks, headings, text } = entry.document;
  const isTitle = (words: string) => closest(words.replace(/\s+/g, ' ').trim(), [title]) !== undefined;
  const unspaced = blocks.find(
    ({ type, start }) =>
      type === 'paragraph' && isTitle(/^##([^\n]*)/.exec(text.slice(start, start + 80))?.[1] ?? ''),
  );
  if (unspaced) return { messageId: 'unspaced', values: { title }, span: unspaced } as const;
  const heading =
    sections.find(({ kind, heading }) => !kind && isTitle(heading.text))?.heading ??
    headings.find(({ depth, topLevel, text }) => depth > 2 && topLevel && isTitle(text));
  return (
    heading && ({ messageId: 'misnamed', values: { title, heading: heading.text }, span: heading } as const)
  );
}
