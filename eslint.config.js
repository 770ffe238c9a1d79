import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { layoutRules } from './scripts/lint/layout-rules.js';

/** A folder of src/ imports only from the rows above its own. */
const layers = [
  ['model'],
  ['threads'],
  ['markdown'],
  ['git'],
  ['files'],
  ['cache'],
  ['pins'],
  ['library'],
  ['capabilities'],
  ['search'],
  ['diff', 'publish'],
  ['history', 'validate'],
  ['authoring'],
  ['sources'],
  ['vendoring', 'install'],
  ['installed'],
  ['site'],
  ['theme'],
  ['build'],
  ['serve'],
  ['astro', 'mcp', 'lsp'],
  ['cli', 'index.ts'],
];

const engines = {
  regex: '^(astro|pagefind|@astrojs)(/|$)',
  message: 'Only site/, theme/ and astro/ load Astro or Pagefind.',
};
const noFiles = {
  regex: '^(node:)?(fs|child_process)(/|$)|/(files|git)/',
  message: 'Rules are pure: the loader reads files.',
};

const noGitCommands = {
  regex: '/git/run-git\\.ts$',
  message: 'Only git/ runs git. Add a function there that gives plain data.',
};
const noPrograms = {
  regex: '^(node:)?child_process$',
  message: 'Only git/ starts git, only site/guides/ starts Astro, and only search/meaning/ starts npm.',
};

const forbid = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});
const everywhere = [engines, noGitCommands, noPrograms];

export default defineConfig(
  { ignores: ['dist', '_site', '.astro', 'upstream'] },
  js.configs.recommended,
  typescript.configs.strict,
  astro.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['tests/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "ExpressionStatement > CallExpression[callee.object.name='fc']:not([callee.property.name=/^(pre|configureGlobal)$/])",
          message: 'Await it: otherwise the test ends before the property is checked.',
        },
      ],
    },
  },
  {
    // A script inside a component is linted as a file of its own, which the component's text already covers.
    files: ['src/**/*.{ts,astro}'],
    ignores: ['**/*.astro/*'],
    plugins: { layout: { rules: layoutRules } },
    rules: { 'layout/import-order': ['error', layers], 'layout/no-cycle': 'error' },
  },
  forbid(['src/**/*.ts'], ...everywhere),
  forbid(['src/git/run-git.ts'], engines),
  forbid(['src/search/meaning/runtime.ts'], engines, noGitCommands),
  forbid(['src/{site,theme,astro}/**/*.{ts,astro}'], noGitCommands, noPrograms),
  forbid(['src/site/guides/**'], noGitCommands),
  forbid(['src/validate/rules/**'], ...everywhere, noFiles),
);
