import { z } from 'zod';
import { parseJsonFile } from '../../files/json-file.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { agentNamed, AGENTS } from '../../model/agents.ts';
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

/** What the user wants from one source. */
export type Choice = z.output<typeof choiceSchema>;

const fileSchema = z.object({
  version: formatVersion,
  sources: z
    .array(choiceSchema)
    .refine(
      (list) => new Set(list.map(({ source }) => source)).size === list.length,
      'a source is listed twice',
    ),
});

export const parseChoices = (bytes: Uint8Array): Choice[] =>
  parseJsonFile(INSTALL_FILE, bytes, fileSchema).sources;

export const takesAll = ({ skills, collections, plugins }: Choice) =>
  skills.length + collections.length + plugins.length === 0;

/** As it is stored: sorted, and without what is empty. */
export function storedChoice(choice: Choice): Record<string, unknown> {
  const isSet = (value: unknown) => (Array.isArray(value) ? value.length > 0 : Boolean(value));
  return Object.fromEntries(Object.entries(choiceSchema.parse(choice)).filter(([, value]) => isSet(value)));
}

export const isSameChoice = (left: Choice, right: Choice) =>
  JSON.stringify(storedChoice(left)) === JSON.stringify(storedChoice(right));
