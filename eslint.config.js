import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder imports only from those before it. */
const layers = 'model markdown files pins library search diff validate vendoring publish site mcp cli'.split(
  ' ',
);

const siteOnly = { regex: '^(astro|pagefind|@astrojs)(/|$)', message: 'Only site/ loads Astro or Pagefind.' };
const noFiles = {
  regex: '^(node:)?(fs|child_process)(/|$)|/files/',
  message: 'Rules are pure: the loader reads files.',
};

function importsOf(layer, ...more) {
  const later = layers.slice(layers.indexOf(layer) + 1);
  const patterns = [...more];
  if (later.length > 0) {
    patterns.push({
      regex: `^(\\.\\./)+(${later.join('|')})/`,
      message: `${layer}/ comes before that folder.`,
    });
  }
  if (layer !== 'site') patterns.push(siteOnly);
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
  layers.map((layer) => ({ files: [`src/${layer}/**`], rules: importsOf(layer) })),
  { files: ['src/validate/rules/**'], rules: importsOf('validate', noFiles) },
);
