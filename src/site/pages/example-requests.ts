import type { Library } from '../../model/library.ts';
import { pluginsOf } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { truncate } from '../../model/text.ts';
import { pluginEvals, skillEvals, type EvalFile } from '../../search/routing/evals.ts';
import { isGeneric } from '../../search/vocabulary/generic-words.ts';
import { termsOf } from '../../search/words.ts';

const MOST_EXAMPLES = 5;
const EXAMPLE_LENGTH = 280;

/** A few requests from the skill's published evals and trigger files, and from the cases of a plugin that is only this skill. */
export function exampleRequests(skill: Skill, library: Library): string[] {
  const ofPlugins = pluginsOf(skill, library).flatMap(({ skills, files }) =>
    skills.length === 1 ? files : [],
  );
  const sources = [...skill.files, ...ofPlugins].filter(({ path }) => /\.json$|^evals\//i.test(path));
  if (sources.length === 0) return [];
  const about = `${skill.name} ${skill.description}`;
  return library.remember(
    ['examples', about, ...sources.map(({ path, digest }) => `${path} ${digest}`)],
    () => chooseExamples([...skillEvals(skill.files), ...pluginEvals(ofPlugins)], about),
  );
}

function chooseExamples(files: EvalFile[], about: string): string[] {
  const subject = new Set(termsOf(about).filter((term) => !isGeneric(term)));
  const evals = files.flatMap((file) => file.evals);
  const triggers = evals.filter(({ shouldTrigger }) => shouldTrigger).map(({ request }) => request);
  // An eval's prompt may be meant for another skill, so those that have the most of this one's words are taken.
  const prompts = evals
    .filter(({ shouldTrigger }) => shouldTrigger === undefined)
    .map(({ request }) => {
      const terms = new Set(termsOf(request));
      return { request, share: [...terms].filter((term) => subject.has(term)).length / (terms.size || 1) };
    })
    .filter(({ share }) => share > 0)
    .sort((left, right) => right.share - left.share)
    .map(({ request }) => request);
  return [...new Set([...triggers, ...prompts].map((request) => truncate(request, EXAMPLE_LENGTH)))].slice(
    0,
    MOST_EXAMPLES,
  );
}
