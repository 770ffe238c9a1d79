// What `build`, `dev` and `preview` share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Preset } from '../model/config.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { Finding } from '../model/finding.ts';
import { warningWords } from '../publish/warning-messages.ts';
import type { InstalledFlags } from './installed-option.ts';
import { libraryOption, presetOption, type LibraryOption } from './options.ts';
import { tell } from './output.ts';
import { shellCommand } from './shell-words.ts';

export const DEFAULT_OUT = '_site';

export interface SiteFlags extends LibraryOption {
  base?: string;
  site?: string;
  preset?: Preset;
  mdx?: boolean;
}

export function addSiteOptions(command: Command): Command {
  return command
    .argument('[dir]', 'the library (default: the current folder)')
    .addOption(libraryOption())
    .option('--base <path>', 'the path that the site is served under, such as /org/repo/')
    .option('--site <url>', "the site's address, for the sitemap, canonical tags and install commands")
    .addOption(presetOption())
    .option('--mdx', 'compile guides/*.mdx, which runs the code in them');
}

export const portOption = () =>
  new Option('--port <number>', 'the port, or 0 for any free one (default: 4321, if it is free)').argParser(
    (typed) => {
      if (!/^\d+$/.test(typed) || Number(typed) > 65535)
        throw new InvalidArgumentError('Give a number from 0 to 65535.');
      return Number(typed);
    },
  );

export function chosenLibrary(folder: string | undefined, { library }: LibraryOption): string {
  if (folder !== undefined && library !== undefined && folder !== library) {
    throw new SkillsiteError(`Two libraries were given: ${folder} and ${library}.`, 'Give only one.');
  }
  return folder ?? library ?? '.';
}

/** The command that lists the findings which a report only counts. */
export function validateCommand(
  library: string,
  { preset, installed, agent }: SiteFlags & InstalledFlags,
): string {
  const which = agent ? ['--agent', agent] : installed ? ['--installed'] : [];
  const place = library === '.' ? which : [...which, ...(installed ? ['--library'] : []), library];
  return shellCommand(['skillsite', 'validate', ...place, ...(preset ? ['--preset', preset] : [])]);
}

export function tellWarnings(warnings: Finding[]): void {
  for (const { message, hint } of warnings.map(warningWords)) tell(`warning: ${message}\n  ${hint}`);
}

/** Only MDX guides need Astro itself, since the theme comes compiled. */
export function tellIfNodeIsOld({ mdx }: SiteFlags): void {
  if (!mdx || parseInt(process.versions.node, 10) >= 22) return;
  tell(
    `warning: MDX guides need Node 22.23.4 or later, and this is Node ${process.versions.node}. Carrying on.`,
  );
}
