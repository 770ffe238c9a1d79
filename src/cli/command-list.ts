import type { Command } from 'commander';

type Load = () => Promise<{ define(command: Command): void }>;

/** Each command is loaded only when asked for, so `validate` never pays for the site's code. */
export const commands: [name: string, load: Load][] = [
  // Publishing
  ['build', () => import('./commands/build.ts')],
  ['dev', () => import('./commands/dev.ts')],
  ['preview', () => import('./commands/preview.ts')],

  // Checking
  ['validate', () => import('./commands/validate.ts')],
  ['diff', () => import('./commands/diff.ts')],
  ['inspect', () => import('./commands/inspect.ts')],
  ['approve', () => import('./commands/approve.ts')],

  // Vendoring
  ['vendor', () => import('./commands/vendor.ts')],
  ['install', () => import('./commands/install.ts')],

  // Finding
  ['search', () => import('./commands/search.ts')],
  ['test', () => import('./commands/test.ts')],

  // Reading
  ['list', () => import('./commands/list.ts')],
  ['show', () => import('./commands/show.ts')],
  ['mcp', () => import('./commands/mcp.ts')],

  // Writing
  ['init', () => import('./commands/init.ts')],
  ['new', () => import('./commands/new.ts')],
  ['import', () => import('./commands/import.ts')],
  ['lsp', () => import('./commands/lsp.ts')],
];
