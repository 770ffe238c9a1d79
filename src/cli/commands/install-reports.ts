import { isAbsolute, resolve } from 'node:path';
import { formatDiff, type DiffFormat } from '../../diff/format-diff.ts';
import type { LibraryDiff } from '../../diff/library-diff.ts';
import type { Scope } from '../../install/agents.ts';
import type { Outcome } from '../../install/commands/change.ts';
import { check } from '../../install/commands/check.ts';
import { outdated } from '../../install/commands/outdated.ts';
import { sourceName } from '../../install/files/choices.ts';
import type { PlannedSource } from '../../install/plan/plan-choice.ts';
import { commandFor } from '../../install/project.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { plural, printable } from '../../model/text.ts';
import { shortPin } from '../../pins/manifest.ts';
import type { FetchOptions } from '../../sources/fetch/fetcher.ts';
import { describeMovement, isOutdated } from '../../sources/pin/movement.ts';
import { print, printFailure, tell } from '../output.ts';
import { summarise } from '../summarise.ts';

/** A name in a lock may hold a line break, or start like a command to GitHub Actions. */
const asLine = (text: string) => printable(text.replace(/\s+/g, ' ')).replace(/^ ?:/, '\\u003a');

export async function reportCheck(scope: Scope): Promise<void> {
  const { skills, differences } = await check(scope);
  if (differences.length === 0)
    return print(`${plural(skills, 'installed skill matches', 'installed skills match')} the lock.`);
  print(differences.map(asLine).join('\n'));
  print(
    `${plural(differences.length, 'difference')}. Restore with \`${commandFor(scope)}\`, and add --force to discard edits.`,
  );
  process.exitCode = 1;
}

/** Prints nothing to stdout when all is current, because a start-up hook gives that to the agent. */
export async function reportOutdated(scope: Scope, options: FetchOptions, source?: string): Promise<void> {
  const answers = await outdated(scope, options, source);
  const failures = answers.filter((each) => each instanceof SkillsiteError);
  const behind = answers.flatMap((each) => (each instanceof SkillsiteError || !isOutdated(each) ? [] : each));
  for (const failure of failures) printFailure(failure);
  process.exitCode = failures.length > 0 ? 2 : Math.min(behind.length, 1);
  if (behind.length === 0) return failures.length > 0 ? undefined : tell('No source has moved.');
  const news = behind.map((each) => `${sourceName(each.choice)} ${describeMovement(each, each.choice.ref)}`);
  const forTags = behind.some(({ newerTags }) => newerTags?.length) ? ', with --ref for a new tag' : '';
  print(
    asLine(
      `The installed skills are outdated: ${[...new Set(news)].join('; ')}. Run \`${commandFor(scope)} --update\`${forTags}.`,
    ),
  );
}

export function reportDiff(diff: LibraryDiff, planned: PlannedSource[], format: DiffFormat): void {
  const moves = planned.flatMap(({ task: { locked }, entry }) =>
    locked && entry && entry.pin !== locked.pin
      ? [`${sourceName(entry.choice)} moves from ${shortPin(locked.pin)} to ${shortPin(entry.pin)}.`]
      : [],
  );
  for (const line of new Set(moves)) tell(line);
  print(formatDiff(diff, format, 'Update of the installed skills'));
}

export function reportOutcome(
  { written, removed, adopted, recorded }: Outcome,
  { root, global }: Scope,
  { dryRun, format }: { dryRun: boolean; format: DiffFormat },
): void {
  const say = (text: string) => (format === 'text' ? print : tell)(asLine(text));
  function list(verb: string, word: string, { skills, folders }: Outcome['written']): void {
    const places = folders
      .map((folder) =>
        !global
          ? folder
          : folder.startsWith('../') || isAbsolute(folder)
            ? resolve(root, folder)
            : `~/${folder}`,
      )
      .join(' and ');
    if (skills.length > 0)
      say(`${verb} ${plural(skills.length, 'skill')} ${word} ${places}: ${summarise(skills)}.`);
  }
  if (adopted.length > 0)
    say(
      `${dryRun ? 'Would take' : 'Took'} over ${plural(adopted.length, 'skill')} from the \`skills\` client: ${summarise(adopted)}.`,
    );
  list(dryRun ? 'Would install' : 'Installed', 'into', written);
  list(dryRun ? 'Would remove' : 'Removed', 'from', removed);
  if (written.skills.length + removed.skills.length + adopted.length === 0)
    say(
      recorded
        ? 'No installed file changes; only the install file or the lock does.'
        : 'The installed skills already match the lock.',
    );
  if (dryRun) tell('This was a dry run: nothing was written.');
}
