import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import { repositoryRoot } from './support/command.ts';

const eslint = new ESLint({ cwd: repositoryRoot });

test.each([
  ['src/git/a.ts', "import '../files/file-source.ts';", ['layout/import-order']],
  ['src/git/a.ts', "await import('../files/file-source.ts');", ['layout/import-order']],
  ['src/diff/a.ts', "import '../validate/validate.ts';", ['layout/import-order']],
  ['src/theme/A.astro', "---\nimport '../cli/main.ts';\n---\n", ['layout/import-order']],
  ['src/unplaced/a.ts', 'export {};', ['layout/import-order']],
  ['src/git/run-git.ts', "export type { Origin } from './checkout.ts';", ['layout/no-cycle']],
  ['src/files/a.ts', "import '../git/run-git.ts';", ['no-restricted-imports']],
  ['src/site/a.ts', "import 'node:child_process';", ['no-restricted-imports']],
  ['src/files/a.ts', "import '../git/checkout.ts';", []],
])('in %s, ESLint answers %j with %j', async (filePath, text, rules) => {
  const [{ messages }] = await eslint.lintText(text, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(rules);
});
