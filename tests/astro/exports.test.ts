import { expect, test } from 'vitest';
import { run } from '../support/command.ts';
import { skill } from '../support/skills.ts';
import { makeProject } from './projects.ts';

test('the package exports the integration, loadLibrary and validate, and no more', async () => {
  const script = `const api = await import('skillsite');
    const library = await api.loadLibrary('.');
    console.log(JSON.stringify([Object.keys(api), library.skills[0].name, api.validate(library, { preset: 'spec' })]));`;
  const { stdout } = await run(process.execPath, ['--input-type=module', '-e', script], {
    cwd: makeProject(skill('main')),
  });
  expect(JSON.parse(stdout)).toEqual([['default', 'loadLibrary', 'skillsite', 'validate'], 'main', []]);
});
