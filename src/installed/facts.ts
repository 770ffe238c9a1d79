import { rowOf, type Agent } from '../model/agents.ts';
import { refTo, type Fact } from '../model/facts.ts';
import { costFor, isLoadedBy, type InstalledSkill } from './installed-skills.ts';

/** What only a look at all the agents' folders can show. */
export function installedFacts(skills: InstalledSkill[], agents: Agent[]): Fact[] {
  const firsts = new Map(skills.toReversed().map((each) => [each.name, each]));
  const copies = skills.flatMap((each): Fact[] => {
    const first = firsts.get(each.name) ?? each;
    const paths = [...new Set([...first.contents.keys(), ...each.contents.keys()])];
    const files = paths.filter((path) => first.contents.get(path) !== each.contents.get(path));
    const location = `${each.path}/SKILL.md`;
    return files.length > 0
      ? [
          {
            kind: 'copies-differ',
            location,
            skill: refTo(each.skill),
            name: each.name,
            copies: [first.path, each.path],
            files,
          },
        ]
      : [];
  });
  const edits = skills.flatMap(({ skill, edited }) =>
    edited.map(({ path, installer: { by, from, edits } }): Fact => {
      const files = edits.filter((file) => file !== '.');
      return { kind: 'installed-edit', location: `${path}/SKILL.md`, skill: refTo(skill), by, from, files };
    }),
  );
  const budgets = agents.flatMap((agent): Fact[] => {
    const { tokens, budget } = costFor(agent, skills);
    if (!budget || tokens <= budget.limit) return [];
    const loaded = skills.filter((each) => isLoadedBy(each, agent));
    const longest = loaded.reduce((most, each) =>
      costFor(agent, [each]).tokens > costFor(agent, [most]).tokens ? each : most,
    );
    const { label } = rowOf(agent);
    const { limit, when } = budget;
    return [
      {
        kind: 'over-budget',
        location: longest.skill.entry.location,
        agent: label,
        skills: loaded.length,
        tokens,
        limit,
        when,
      },
    ];
  });
  return [...copies, ...edits, ...budgets];
}
