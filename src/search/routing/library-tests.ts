import type { Library } from '../../model/library.ts';
import { uniqueNamer } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { pluginEvals, skillEvals, type EvalFile } from './evals.ts';
import type { RoutingTest } from './route.ts';

/** The tests in the eval files of `published` skills, and the files that could not be read. */
export function testsInEvals(library: Library, published: readonly Skill[]) {
  const nameOf = uniqueNamer(published);
  const byPath = new Map(published.map((skill) => [skill.path, skill]));
  const tests: RoutingTest[] = [];
  const unreadable: { skills: string[]; file: string; required: boolean; message: string }[] = [];

  function add(owners: Skill[], files: EvalFile[]): void {
    // A model is never offered a user-only skill, so its prompts say nothing about routing.
    const offered = owners.flatMap(({ path }) => byPath.get(path) ?? []).filter(({ userOnly }) => !userOnly);
    if (offered.length === 0) return;
    const skills = offered.map(nameOf);
    // A vendored skill's tests were written for the skills of another library.
    const isOwn = offered.every(({ layer }) => layer === 'library');
    for (const { location: file, evals, fault, isTriggerFile } of files) {
      if (fault) {
        const message = `${file}:${fault.position.line}:${fault.position.column} ${fault.message}`;
        unreadable.push({ skills, file, required: isOwn && isTriggerFile, message });
      }
      for (const { request, shouldTrigger } of evals) {
        const expect = shouldTrigger === false ? 'shouldNot' : 'should';
        tests.push({ skills, request, expect, file, required: isOwn && shouldTrigger !== undefined });
      }
    }
  }

  // Tests are often kept out of what is published, so they are read from all that the repository holds.
  for (const skill of library.skills) add([skill], skillEvals(skill.received));
  const seen = new Set<string>();
  for (const plugin of library.plugins) {
    const files = pluginEvals(plugin.received).filter(({ location }) => !seen.has(location));
    for (const { location } of files) seen.add(location);
    add(plugin.skills, files);
  }
  return { tests, unreadable };
}
