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
const skills: Skill[] = library.skills;

const options: ValidateOptions = { preset: 'skeleton', target: 'claude-code' };
const findings: Diagnostic[] = validate(library, options);
export const places: { file: string; line: number; skill: string | null; message: string }[] = findings;

// @ts-expect-error The types are found, and are not "any".
export const wrong: number = skills[0].name;
`;

test('a TypeScript program that uses what the manual shows compiles', async () => {
  const cwd = makeFolder({ 'program.mts': program, 'node_modules/skillsite': symlink(packageRoot) });
  const tsc = join(repositoryRoot, 'node_modules/typescript/bin/tsc');
  const options = '--noEmit --strict --skipLibCheck --module nodenext --target es2023'.split(' ');
  expect(await run(process.execPath, [tsc, ...options, 'program.mts'], { cwd })).toMatchObject({
    status: 0,
    stdout: '',
  });
});
