import type { Agent } from '../../model/agents.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { parseFolder } from '../../pins/manifest.ts';
import { isSameAddress } from '../../sources/fetch/address.ts';
import type { Choice } from '../files/choices.ts';
import type { Project } from '../project.ts';

/** What was typed. */
export interface Request {
  source?: string;
  path?: string;
  skills: string[];
  collections: string[];
  plugins: string[];
  agents: Agent[];
  withLinks: boolean;
  ref?: string;
  update: boolean;
}

/** The recorded choices for a typed address, however it is spelt: from one of its folders, or else from any. */
export function findChoices({ choices, root }: Project, typed: string, path?: string): Choice[] {
  return choices
    .filter(({ source }) => isSameAddress([source, root], [withoutCredentials(typed), '.']))
    .filter((choice) => path === undefined || choice.path === parseFolder(path));
}
