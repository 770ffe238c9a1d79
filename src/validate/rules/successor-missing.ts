import { CONFIG_FILE } from '../../model/config.ts';
import type { Library } from '../../model/library.ts';
import type { Skill } from '../../model/skill.ts';
import { replacementOf, successionOf } from '../../model/successor.ts';
import { withConfig } from '../example.ts';
import { skillNamedLike } from '../link-faults.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const successorMissing = defineRule({
  id: 'successor-missing',
  summary: 'The successor of a retired or deprecated skill does not exist, or its successors form a loop.',
  reason: 'Readers, agents and installers that follow the old name reach no skill that they can use.',
  remedy: 'Name a skill that the library publishes, or name no successor.',
  severity: 'warning',
  failing: withConfig({ retired: { ship: { replacedBy: 'release' } } }),
  passing: withConfig({ retired: { ship: { replacedBy: 'deploy' } } }),
  messages: {
    missing: ({ name, successor }: { name: string; successor: string }) =>
      `${quoted(name)} is replaced by ${quoted(successor)}, which is not a skill of this library.`,
    internal: ({ name, successor }: { name: string; successor: string }) =>
      `${quoted(name)} is replaced by ${quoted(successor)}, which is internal and so is not published.`,
    loop: ({ names }: { names: string[] }) =>
      `These names replace each other in a loop: ${[...names, ...names.slice(0, 1)].map((name) => quoted(name)).join(' → ')}.`,
  },
  *checkLibrary({ library, skills }) {
    const pinned = new Set(library.upstream.flatMap((source) => source.skills));
    for (const { name, replacedBy: successor, location: file = CONFIG_FILE } of library.retired) {
      const succession = successionOf(library, name);
      if (!succession || successor === undefined) continue;
      const names = succession.chain.map((entry) => entry.name);
      // Each fault is told once: a loop at its first name, and a dead end at the last entry.
      if (succession.kind === 'loops' && succession.chain.at(-1)?.replacedBy === name) {
        if (names.every((other) => name <= other)) yield { messageId: 'loop', values: { names }, file };
      }
      if (names.length > 1) continue;
      const values = { name, successor };
      const named = library.skills.filter((skill) => skill.name === successor);
      if (succession.kind === 'leads-nowhere' && !pinned.has(successor)) {
        yield { messageId: 'missing', values, file, suggestion: skillNamedLike(successor, library) };
      } else if (named.length > 0 && named.every(({ internal }) => internal)) {
        yield { messageId: 'internal', values, file, concerns: named.map(({ entry }) => entry.location) };
      }
    }
    for (const skill of skills) {
      const successor = skill.deprecation?.replacedBy;
      if (successor === undefined) continue;
      const { fields } = skill.entry.document.frontmatter;
      const span = (fields.get('replaced-by') ?? fields.get('metadata')?.fields?.get('replaced-by'))?.span;
      const [place, values] = [
        { skill, file: skill.entry, span },
        { name: skill.name, successor },
      ];
      const [next, loop] = [replacementOf(library, skill), loopFrom(skill, library)];
      if (loop) {
        const concerns = loop.map(({ entry }) => entry.location);
        yield { messageId: 'loop', values: { names: loop.map(({ name }) => name) }, ...place, concerns };
      } else if (next?.internal && !skill.internal) {
        yield { messageId: 'internal', values, ...place, concerns: [next.entry.location] };
      } else if (!next && !pinned.has(successor)) {
        yield { messageId: 'missing', values, ...place, suggestion: skillNamedLike(successor, library) };
      }
    }
  },
});

function loopFrom(first: Skill, library: Library): Skill[] | undefined {
  const seen = new Set<Skill>();
  let skill: Skill | undefined = first;
  for (; skill && !seen.has(skill); skill = replacementOf(library, skill)) seen.add(skill);
  return skill === first ? [...seen] : undefined;
}
