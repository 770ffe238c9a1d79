import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder imports nothing from a later row. */
const layers = [
  ['model'],
  ['markdown'],
  ['git'],
  ['files'],
  ['cache'],
  ['pins'],
  ['library'],
  ['capabilities'],
  ['search'],
  ['diff', 'validate'],
  ['authoring'],
  ['vendoring'],
  ['install'],
  ['publish'],
  ['site'],
  ['theme'],
  ['build', 'serve', 'astro', 'mcp', 'lsp'],
  ['cli'],
];

const engines = {
  regex: '^(astro|pagefind|@astrojs)(/|$)',
  message: 'Only site/, theme/ and astro/ load Astro or Pagefind.',
};
const noFiles = {
  regex: '^(node:)?(fs|child_process)(/|$)|/(files|git)/',
  message: 'Rules are pure: the loader reads files.',
};

function importsOf(folder, ...more) {
  const row = layers.findIndex((folders) => folders.includes(folder));
  const later = layers.slice(row + 1).flat();
  const patterns = [...more];
  if (later.length > 0) {
    patterns.push({
      regex: `^(\\.\\./)+(${later.join('|')})/`,
      message: `${folder}/ comes before that folder.`,
    });
  }
  if (!['site', 'theme', 'astro'].includes(folder)) patterns.push(engines);
  return { 'no-restricted-imports': ['error', { patterns }] };
}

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
  layers.flat().map((folder) => ({ files: [`src/${folder}/**`], rules: importsOf(folder) })),
  { files: ['src/validate/rules/**'], rules: importsOf('validate', noFiles) },
);
