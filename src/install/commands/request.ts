import { withoutCredentials } from '../../pins/credentials.ts';
import { isSameAddress } from '../../sources/fetch/address.ts';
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
  return choices.find(({ source }) => isSameAddress([source, root], [withoutCredentials(typed), '.']));
}
