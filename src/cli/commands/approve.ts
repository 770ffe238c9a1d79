import { lstatSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import {
  kindsOf,
  misnamedApprovals,
  NO_APPROVALS,
  ownValue,
  parseApprovals,
  type Approvals,
} from '../../capabilities/approvals/format.ts';
import { holdersIn, unapprovedOf, type Holder } from '../../capabilities/approvals/gate.ts';
import { entryOf, withEntries, withVersion, type EntryChange } from '../../capabilities/approvals/record.ts';
import { withNested } from '../../capabilities/inspect.ts';
import { describeCapability, UNINSPECTED_REASONS } from '../../capabilities/summary.ts';
import { APPROVALS_FILE, isCounted } from '../../model/capability.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Library } from '../../model/library.ts';
import { plural } from '../../model/text.ts';
import { decodeUtf8 } from '../../model/utf8.ts';
import { acquireFolderLock } from '../../sources/store/folder-lock.ts';
import { oneLine } from '../../validate/reporters/listing.ts';
import { cachedLibrary } from '../cached-library.ts';
import { examples, libraryOption, type LibraryOption } from '../options.ts';
import { print, tell } from '../output.ts';
import { skillsAndPluginsNamed } from '../skills-and-plugins.ts';
import { tellUnvendored } from '../unvendored.ts';

interface Options extends LibraryOption {
  all?: boolean;
  acceptUninspected?: boolean;
}

export function define(command: Command): void {
  command
    .description(`Record what skills and plugins can do as reviewed, in ${APPROVALS_FILE}.`)
    .argument('[names...]', 'skills or plugins, with the skills inside them')
    .addOption(libraryOption())
    .option('--all', 'approve every skill and plugin, and drop the entries of those that are gone')
    .option('--accept-uninspected', 'also accept, as they are now, the files that could not be inspected')
    .addHelpText('after', examples('approve deploy', 'approve --all'))
    .action(approve);
}

async function approve(names: string[], { library: folder = '.', all, acceptUninspected = false }: Options) {
  if (names.length > 0 === Boolean(all)) {
    throw new SkillsiteError(
      all ? 'Both names and --all were given.' : 'No skill or plugin was named.',
      'Give either names or --all. "skillsite inspect" shows what there is to approve.',
    );
  }
  const library = await cachedLibrary(folder);
  tellUnvendored(library);
  const misnamed = misnamedApprovals(library);
  if (misnamed)
    throw new SkillsiteError(
      `${misnamed} is not read, because of its name or folder.`,
      `Rename it to ${APPROVALS_FILE}, at the top of the library.`,
    );
  const lock = await acquireFolderLock(
    folder,
    { command: 'approve', workFolder: '.skillsite-approve' },
    tell,
  );
  try {
    record(library, join(folder, APPROVALS_FILE), all ? undefined : names, acceptUninspected);
  } finally {
    lock.release();
  }
}

/** Without `names`, it approves everything. The file is read again, since another run may have just written it. */
function record(
  library: Library,
  path: string,
  names: string[] | undefined,
  acceptUninspected: boolean,
): void {
  const isNew = !lstatSync(path, { throwIfNoEntry: false })?.isFile() && !library.approvalsFile;
  const bytes = isNew ? Buffer.from(NO_APPROVALS) : readFileSync(path);
  const [before, text] = [parseApprovals(bytes), decodeUtf8(bytes) ?? ''];
  const holders = holdersIn(library);
  const chosen = names ? holdersNamed(library, holders, names) : holders;
  // Version 2 holds every skill to more kinds, so a file moves to it only when all are approved.
  const version = names ? before.version : 2;
  const kinds = [...new Set([...kindsOf(version), ...(before.kinds ?? [])])];
  const changes = chosen.map(({ section, name, inspect }): EntryChange => {
    return {
      section,
      name,
      entry: entryOf(inspect(), kinds, ownValue(before[section], name), acceptUninspected),
    };
  });
  const edited = withEntries(version === before.version ? text : withVersion(text, version), before, [
    ...changes,
    ...(names ? [] : entriesOfGone(library, holders, before)),
  ]);
  const after = parseApprovals(Buffer.from(edited));
  const isChanged = edited !== text || isNew;
  if (isChanged) replaceFile(path, edited);

  const lines = chosen.flatMap((holder) =>
    newlyApproved(holder, { ...before, kinds, layer: undefined }, after),
  );
  print(
    [
      ...new Set(lines.map(oneLine)),
      isChanged ? `Wrote ${APPROVALS_FILE}.` : `${APPROVALS_FILE} already lists it all.`,
    ].join('\n'),
  );
  if (isNew) tell('Commit it. From now on, "skillsite validate" fails on any capability that it lacks.');
  tellWhatIsLeft(holders, chosen, after);
}

function holdersNamed(library: Library, holders: Holder[], names: string[]): Holder[] {
  const { skills, plugins, unlisted } = skillsAndPluginsNamed(library, names, true);
  const folders = unlisted.map(({ path }) => `./${path}`);
  const wanted = new Set([
    ...plugins,
    ...[...skills, ...plugins.flatMap(({ skills }) => skills)].flatMap(withNested),
  ]);
  return holders.filter(
    ({ name, skill, plugin }) =>
      folders.includes(name) || [skill, plugin].some((one) => one && wanted.has(one)),
  );
}

/** A skill that is pinned but not vendored yet is not gone. */
function entriesOfGone({ upstream }: Library, holders: Holder[], approvals: Approvals): EntryChange[] {
  const pinned = upstream.flatMap(({ skills }) => skills.map((name) => `skills ${name}`));
  const present = new Set([...holders.map(({ section, name }) => `${section} ${name}`), ...pinned]);
  return (['skills', 'plugins'] as const).flatMap((section) =>
    Object.keys(approvals[section]).flatMap((name) =>
      present.has(`${section} ${name}`) ? [] : { section, name, entry: {} },
    ),
  );
}

function newlyApproved(holder: Holder, before: Approvals, after: Approvals): string[] {
  const { capabilities, uninspected } = unapprovedOf(holder, before);
  const accepted = ownValue(after[holder.section], holder.name)?.uninspected;
  const title = holder.plugin ? `the plugin ${holder.name}` : holder.name;
  return [
    ...capabilities.map(({ isChanged, ...capability }) => {
      return `Approved: ${title} ${describeCapability(capability)}${isChanged ? ', which has changed' : ''}${isCounted(capability) ? '' : ' (a mention)'}`;
    }),
    ...uninspected
      .filter(({ path }) => ownValue(accepted, path))
      .map(({ path }) => `Accepted without inspection: ${path} of ${title}`),
  ];
}

function tellWhatIsLeft(holders: Holder[], chosen: Holder[], approvals: Approvals): void {
  const asked = new Set(chosen);
  const unread = chosen.flatMap((holder) => unapprovedOf(holder, approvals).uninspected);
  for (const { location, reason } of unread)
    tell(oneLine(`Not approved: ${location} was not inspected, since ${UNINSPECTED_REASONS[reason]}.`));
  if (unread.some(({ digest }) => digest))
    tell('Review those files yourself, and then add --accept-uninspected.');
  if (unread.length > 0) process.exitCode = 1;

  const others = holders.filter((holder) => {
    return (
      !asked.has(holder) && Object.values(unapprovedOf(holder, approvals)).some(({ length }) => length > 0)
    );
  });
  if (others.length === 0) return;
  const some =
    others
      .slice(0, 5)
      .map(({ typed }) => typed)
      .join(', ') + (others.length > 5 ? ', …' : '');
  tell(
    oneLine(
      `Still to review: ${plural(others.length, 'other skill or plugin', 'other skills or plugins')} (${some}).`,
    ),
  );
}

/** A full disk must not leave half a file, and a link of that name must not be written through. */
function replaceFile(path: string, text: string): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { flag: 'wx' });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
