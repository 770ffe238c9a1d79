import { resolve } from 'node:path';
import { expandShorthand } from '../../model/repository-address.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { isLocalPath } from '../../sources/fetch/address.ts';
import type { Agent } from '../../model/agents.ts';
import type { Choice } from '../files/choices.ts';
import type { Project } from '../project.ts';

/** What was typed. */
export interface Request {
  source?: string;
  skills: string[];
  collections: string[];
  plugins: string[];
  agents: Agent[];
  withLinks: boolean;
  ref?: string;
  update: boolean;
}

/** The recorded choice for a typed address, however it is spelt. */
export function findChoice({ choices, root }: Project, typed: string): Choice | undefined {
  const bare = (address: string, from: string) =>
    isLocalPath(address)
      ? resolve(from, address)
      : withoutCredentials(expandShorthand(address)).replace(/(\.git)?\/?$/, '');
  return choices.find(({ source }) => bare(source, root) === bare(typed, '.'));
}
