import { wouldBeIgnored } from '../../git/ignored.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { indentedList } from '../../sources/store/local-edits.ts';
import { commandFor, type Project } from '../project.ts';
import type { FolderPlan } from './plan-folders.ts';

/** Every reason why the plan may not be carried out, as one error. */
export function refusalOf(project: Project, { obstacles, strays }: FolderPlan, force: boolean) {
  const adopt = `Take such skills over with \`${commandFor(project)} --adopt\``;
  const overruled = (locations: string[]) => (force ? [] : locations);
  const reasons = [
    {
      locations: overruled(obstacles.edits),
      message: 'This would discard local changes',
      hint: 'Make the change in the library that the skill comes from, or copy it somewhere safe. Then discard it with --force.',
    },
    {
      locations: overruled(obstacles.foreign),
      message: 'skillsite did not install what is in these places',
      hint: 'Move it away, leave out the skill of that name, or replace it with --force.',
    },
    {
      locations: overruled(obstacles.clients),
      message: `The \`skills\` client installed what is in these places, as ${project.client.location} records`,
      hint: `${adopt}, leave them to that client, or replace them with --force.`,
    },
    {
      locations: strays,
      message: 'The `skills` client gave other agents another version of these skills',
      hint: `${adopt}, name those agents too with --agent, or remove those copies with \`npx skills remove\`.`,
    },
  ].filter(({ locations }) => locations.length > 0);
  const text = reasons.map(
    ({ locations, message, hint }) =>
      `${message}, so nothing was changed:${indentedList([...new Set(locations)])}\n  ${hint}`,
  );
  const hint = reasons.at(-1)?.hint;
  return hint === undefined
    ? undefined
    : new SkillsiteError(text.join('\n').slice(0, -hint.length - 3), hint);
}

/** What the user should know of a plan that goes ahead. */
export async function warningsOf(
  project: Project,
  { obstacles, left, written }: FolderPlan,
): Promise<string[]> {
  const warnings: [string, string[]][] = [
    ['--force discards local changes to:', Object.values(obstacles).flat()],
    ['skillsite did not write these, so they stay as they are:', left],
    [
      'git ignores these files but not the rest of their skills, so a commit would lack them. Change the rule, or use `git add --force`:',
      project.global ? [] : await partlyIgnored(project, written),
    ],
  ];
  return warnings.flatMap(([text, lines]) =>
    lines.length > 0 ? [`warning: ${text}${indentedList(lines)}`] : [],
  );
}

/** A skill that is ignored whole is meant to be restored, and not committed. */
async function partlyIgnored({ root }: Project, written: FolderPlan['written']): Promise<string[]> {
  const skills = [...written].map(([location, files]) => files.map(({ path }) => `${location}/${path}`));
  if (skills.length === 0) return [];
  const rules = new Map((await wouldBeIgnored(root, skills.flat())).map(({ path, rule }) => [path, rule]));
  return skills
    .filter((files) => !files.every((file) => rules.has(file)))
    .flatMap((files) => files.flatMap((file) => (rules.has(file) ? [`${file}, by ${rules.get(file)}`] : [])));
}
