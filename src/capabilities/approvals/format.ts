import { z } from 'zod';
import { parseJsonFile } from '../../files/json-file.ts';
import { APPROVALS_FILE, CAPABILITY_KINDS, type CapabilityKind } from '../../model/capability.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Library } from '../../model/library.ts';
import { closest } from '../../model/text.ts';

const subjects = z.array(z.string()).optional();
/** From a file's path to the digest of its content. */
const pinnedFiles = z.record(z.string(), z.string()).optional();

type ListedKind = Exclude<CapabilityKind, 'ships-program'>;
const LISTED_KINDS = CAPABILITY_KINDS.filter((kind) => kind !== 'ships-program');

const entry = z.strictObject({
  ...(Object.fromEntries(LISTED_KINDS.map((kind) => [kind, subjects])) as Record<
    ListedKind,
    typeof subjects
  >),
  'ships-program': pinnedFiles,
  uninspected: pinnedFiles,
});

const schema = z.strictObject({
  version: z.literal([1, 2], {
    error: 'write the number 1 or 2, with no quotes. A later version needs a newer skillsite',
  }),
  /** The gate holds only these kinds. */
  kinds: z.array(z.enum(CAPABILITY_KINDS)).min(1).optional(),
  /** The gate holds only the vendored skills. */
  layer: z.enum(['base']).optional(),
  skills: z.record(z.string(), entry).default({}),
  plugins: z.record(z.string(), entry).default({}),
});

export type Approvals = z.output<typeof schema>;
export type ApprovalEntry = z.output<typeof entry>;

export const NO_APPROVALS = '{\n  "version": 2\n}\n';

/** Nobody who wrote a version 1 file was asked about commands and tools. */
export const kindsOf = (version: Approvals['version']) =>
  CAPABILITY_KINDS.filter((kind) => version > 1 || (kind !== 'runs-command' && kind !== 'uses-tool'));

/** Throws a `SkillsiteError` that names the line of each fault. */
export const parseApprovals = (bytes: Uint8Array): Approvals => parseJsonFile(APPROVALS_FILE, bytes, schema);

/** A name such as "constructor" must not find what every object inherits. */
export function ownValue<Value>(record: Record<string, Value> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** The library's approvals, or what is wrong with its file. Undefined if it has none. */
export function approvalsOf({ approvalsFile }: Library): Approvals | SkillsiteError | undefined {
  try {
    return approvalsFile && parseApprovals(approvalsFile);
  } catch (error) {
    if (error instanceof SkillsiteError) return error;
    throw error;
  }
}

/** A file that was meant as the approvals of a library which has none, and so leaves the gate off. */
export function misnamedApprovals({ approvalsFile, locations }: Library): string | undefined {
  const isMeant = (name: string) =>
    /^\W?skill\W?site.?approv\w*(\.\w+){0,2}$/i.test(name) || closest(name, [APPROVALS_FILE]) !== undefined;
  // In any other folder, it may be that of another library.
  const nameOf = (location: string) => location.replace(/^(\.[\w-]+|skills)\//, '');
  return approvalsFile
    ? undefined
    : [...locations].find((at) => !nameOf(at).includes('/') && isMeant(nameOf(at)));
}
