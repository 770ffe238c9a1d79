import { z } from 'zod';
import { parseJsonFile } from '../../files/json-file.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { folderInSource } from '../../pins/manifest.ts';
import { agentNamed, AGENTS, type Agent } from '../../model/agents.ts';
import { DEFAULT_AGENTS } from '../agents.ts';

export const INSTALL_FILE = 'skillsite.install.json';

const text = z.string().trim().min(1);
const argument = text.refine((value) => !value.startsWith('-'), 'must not begin with a dash');
const names = z
  .array(text)
  .default([])
  .transform((list) => [...new Set(list)].sort());
const agent = z.preprocess(
  (typed) => (typeof typed === 'string' && agentNamed(typed)) || typed,
  z.enum(AGENTS),
);

export const formatVersion = z.literal(1, 'this skillsite reads version 1; a later one needs an upgrade');

export const choiceSchema = z.strictObject({
  source: argument.refine(
    (address) => withoutCredentials(address) === address,
    'must not hold a login or a query, because this file is shared',
  ),
  /** The folder of the source that is read as the library. */
  path: folderInSource.optional(),
  /** The branch or tag that updates follow. */
  ref: argument.optional(),
  /** With none of these three, the choice is the whole library. */
  skills: names,
  collections: names,
  plugins: names,
  except: names,
  withLinks: z.boolean().default(false),
  agents: z
    .array(agent)
    .min(1)
    .default(DEFAULT_AGENTS)
    .transform((list) => [...new Set(list)].sort()),
});

/** What the user wants from one source for some agents. Other agents may have another choice from it. */
export type Choice = z.output<typeof choiceSchema>;

const fileSchema = z.object({ version: formatVersion, sources: z.array(choiceSchema) });

export const parseChoices = (bytes: Uint8Array): Choice[] =>
  parseJsonFile(INSTALL_FILE, bytes, fileSchema).sources;

export const takesAll = ({
  skills,
  collections,
  plugins,
}: Pick<Choice, 'skills' | 'collections' | 'plugins'>) =>
  skills.length + collections.length + plugins.length === 0;

/** As it is stored: sorted, and without what is empty. */
export function storedChoice(choice: Choice): Record<string, unknown> {
  const isSet = (value: unknown) => (Array.isArray(value) ? value.length > 0 : Boolean(value));
  return Object.fromEntries(Object.entries(choiceSchema.parse(choice)).filter(([, value]) => isSet(value)));
}

export const isSameChoice = (left: Choice, right: Choice) =>
  JSON.stringify(storedChoice(left)) === JSON.stringify(storedChoice(right));

export const takesTheSame = (left: Choice, right: Choice) =>
  isSameChoice({ ...left, agents: right.agents }, right);

export const hasAgents = (choice: Choice, agents: Agent[]) =>
  choice.agents.every((agent) => agents.includes(agent)) &&
  agents.every((agent) => choice.agents.includes(agent));

/** Two folders of one repository are two sources. */
export const sourceName = ({ source, path }: Pick<Choice, 'source' | 'path'>) =>
  path ? `${source} (${path})` : source;

/** Ways to tell that two choices from one source are one, before and after an edit. The surest is first. */
export const LIKENESSES: ((left: Choice, right: Choice) => boolean)[] = [
  isSameChoice,
  takesTheSame,
  (left, right) => hasAgents(left, right.agents),
  () => true,
];
