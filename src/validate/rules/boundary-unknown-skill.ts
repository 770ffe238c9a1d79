import { contains } from '../../model/position.ts';
import { isValidName } from '../../model/skill-name.ts';
import { skillFile, withBody } from '../example.ts';
import { skillNamedLike } from '../link-faults.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

/** Words around a name that hand the work over to it. */
const HANDS_OVER = /(\b(use|see|is|that's|to|try|load|invoke)|[—–→(:]|->|--)\s*(the\s+)?[*_]*$/i;
/** Words before a name that make it a tool or a subject. */
const DESCRIBES = /(\b(with|via|run(ning)?|using|of|in|on|and|or|like|as)|,)\s*[*_]*$/i;
const ENDS_CLAUSE = /^[*_]*([.;)\n]|$)/;
const CALLED_A_SKILL = /^[*_]*\s+skill\b/;

const files = { 'skills/restart-service/SKILL.md': skillFile({ name: 'restart-service' }) };

export const boundaryUnknownSkill = defineRule({
  id: 'boundary-unknown-skill',
  summary: 'The "Not this skill:" paragraph hands over to a skill that does not exist.',
  reason: 'The agent is told to stop here and has nowhere to go.',
  remedy: 'Correct the name, or add that skill to the library or to upstream.json.',
  severity: 'warning',
  failing: withBody('Not this skill: for a restart, use `reboot-service`.', files),
  passing: withBody('Not this skill: for a restart, use `restart-service`.', files),
  messages: {
    unknown: ({ name }: { name: string }) => `The library has no skill named ${quoted(name)}.`,
  },
  *checkSkill({ entry, boundary, name: own, path }, { library }) {
    // A skill that is checked alone may rightly name its siblings.
    if (!boundary || path === '.') return;
    const { references, text } = entry.document;
    const resolved = new Set(
      entry.links.filter(({ target }) => target.kind !== 'missing').map(({ start }) => start),
    );
    for (const reference of references) {
      const { kind, value, start, end } = reference;
      if (!contains(boundary, start) || resolved.has(start) || kind === 'link' || kind === 'image') continue;
      const name = value.replace(/^[/@$]/, '');
      if (!isValidName(name) || name === own) continue;
      const before = text.slice(Math.max(boundary.start, start - 20), start);
      const after = text.slice(end, end + 12);
      const isCalledSkill = CALLED_A_SKILL.test(after);
      const isHandedTo = name.includes('-')
        ? HANDS_OVER.test(before) || (ENDS_CLAUSE.test(after) && !DESCRIBES.test(before))
        : /\b(use|see)\s+$/i.test(before);
      if (!isCalledSkill && !isHandedTo) continue;
      yield {
        messageId: 'unknown',
        values: { name },
        suggestion: skillNamedLike(name, library),
        span: reference,
      };
    }
  },
});
