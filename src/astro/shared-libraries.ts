import type { ProjectLibrary } from './project-library.ts';

const KEY = Symbol.for('skillsite.libraries');

/** By the project's root. It is global because Vite loads the loader as another copy of this package. */
export const sharedLibraries = ((globalThis as { [KEY]?: Map<string, ProjectLibrary> })[KEY] ??= new Map<
  string,
  ProjectLibrary
>());
