import { mainBranchOf, prefixOf, readOrigin, topOf } from '../../git/checkout.ts';

export interface Repository {
  /** Its top folder; the library's own where there is no repository yet. */
  top: string;
  /** The library's folder from there. */
  library: string;
  branch: string;
  webPage?: string;
}

export async function repositoryOf(folder: string): Promise<Repository> {
  const [top, prefix, branch, origin] = await Promise.all([
    topOf(folder),
    prefixOf(folder),
    mainBranchOf(folder),
    readOrigin(folder),
  ]);
  return { top, library: prefix?.replace(/\/$/, '') || '.', branch: branch ?? 'main', webPage: origin?.url };
}
