import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot, repositoryRoot, run } from '../support/command.ts';
import { makeFolder, symlink } from '../support/folders.ts';

const program = `
import integration, { loadLibrary, skillsite, validate } from 'skillsite';
import type { Diagnostic, Library, Skill, SkillsiteOptions, ValidateOptions } from 'skillsite';

const site: Required<Pick<SkillsiteOptions, 'library' | 'preset' | 'allowErrors' | 'mdx'>> = {
  library: '.', preset: 'spec', allowErrors: true, mdx: false,
};
export const names: string[] = [skillsite(site).name, integration().name];

const library: Library = await loadLibrary();
export const bytes: Uint8Array = await library.read('README.md');
export const hasReadme: boolean = library.locations.has('README.md');
export const notices: { rule: string; file: string; message: string; hint: string; skill?: Skill }[] = library.notices;

const skills: Skill[] = library.skills;
export const related: Skill[] = skills.flatMap((skill) => skill.relations.map((relation) => relation.skill));
export const problems: { message: string; hint: string }[] = skills.flatMap(({ entry: { document } }) => [
  ...document.frontmatter.problems,
  ...(document.problem ? [document.problem] : []),
]);
export const linked: string[] = skills
  .flatMap((skill) => skill.files.flatMap((file) => file.links))
  .map(({ target }) => (target.kind === 'file' ? target.file.location : target.kind));

const options: ValidateOptions = { preset: 'skeleton', target: 'claude-code' };
const findings: Diagnostic[] = validate(library, options);
export const places: { file: string; line: number; skill: string | null; message: string }[] = findings;

// @ts-expect-error The types are found, and are not "any".
export const wrong: number = skills[0].name;
`;

test('a TypeScript program written for 0.1.0 still compiles', async () => {
  const cwd = makeFolder({ 'program.mts': program, 'node_modules/skillsite': symlink(packageRoot) });
  const tsc = join(repositoryRoot, 'node_modules/typescript/bin/tsc');
  const options = '--noEmit --strict --skipLibCheck --module nodenext --target es2023'.split(' ');
  expect(await run(process.execPath, [tsc, ...options, 'program.mts'], { cwd })).toMatchObject({
    status: 0,
    stdout: '',
  });
});
