import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, relative } from 'node:path';
import type { Command } from 'commander';
import { CONFIG_FILE, type Preset } from '../../model/config.ts';
import { codeOf } from '../../model/errors.ts';
import type { Library } from '../../model/library.ts';
import { formatCount, plural, printable } from '../../model/text.ts';
import { skeletonUse } from '../../validate/skeleton-use.ts';
import { findingsIn, type Standard } from '../../validate/validate.ts';
import { countOf } from '../../validate/reporters/report.ts';
import { ignoreFolders } from '../../authoring/init/gitignore.ts';
import { packageSource } from '../../authoring/init/package-source.ts';
import { repositoryOf, type Repository } from '../../authoring/init/repository.ts';
import { updateWorkflow } from '../../authoring/init/update-workflow.ts';
import { pagesWorkflow, pullRequestWorkflow } from '../../authoring/init/workflows.ts';
import { guideLocations, isMdx } from '../../library/guides.ts';
import { cachedLibrary } from '../cached-library.ts';
import { examples, libraryOption, presetOption, type LibraryOption } from '../options.ts';
import { print, tell } from '../output.ts';
import { DEFAULT_OUT } from '../site-command.ts';

interface Options extends LibraryOption {
  preset?: Preset;
  from?: string;
  vendorUpdates?: boolean;
}

const SCHEMA = 'node_modules/skillsite/skillsite.schema.json';

export function define(command: Command): void {
  command
    .description('Write a config, and GitHub workflows for pull requests and Pages. Overwrites nothing.')
    .argument('[dir]', 'the library (default: the current folder)')
    .addOption(libraryOption())
    .addOption(presetOption())
    .option(
      '--from <package>',
      'the git URL or tarball that CI installs skillsite from (default: as in package.json)',
    )
    .option('--vendor-updates', 'also write a weekly workflow that opens vendor updates as a pull request')
    .addHelpText('after', examples('init', 'init --preset spec --from tools/skillsite.tgz'))
    .action(run);
}

async function run(given: string | undefined, options: Options): Promise<void> {
  const folder = given ?? options.library ?? '.';
  if (!existsSync(folder)) mkdirSync(folder, { recursive: true });
  const library = await cachedLibrary(folder, { allowEmpty: true });
  const repository = await repositoryOf(folder);
  const { using, total } = skeletonUse(library);
  const fitting = using >= total / 2 ? 'skeleton' : 'spec';
  const preset = library.hasConfigFile ? library.config.preset : (options.preset ?? fitting);
  const isForClaude = library.marketplaces.some(({ format }) => format === 'claude');
  const targets = isForClaude && !library.hasConfigFile ? (['claude-code'] as const) : undefined;
  const { errors } = countOf(findingsIn(library, { preset, targets }));
  const mdx = guideLocations({ ...library, hasConfigFile: true }).found.some(isMdx);
  const facts = {
    ...repository,
    mdx,
    source: packageSource(repository, options.from),
    allowErrors: errors > 0,
  };

  const workflows = join(repository.top, '.github/workflows');
  const updates = join(workflows, 'skills-update.yml');
  const files = [
    [join(realpathSync(folder), CONFIG_FILE), configFor(library, { preset, targets }, repository)],
    [join(workflows, 'skills-check.yml'), pullRequestWorkflow(facts)],
    [join(workflows, 'skills-pages.yml'), pagesWorkflow(facts)],
    ...(options.vendorUpdates ? [[updates, updateWorkflow(facts)] as const] : []),
  ] as const;
  const [wroteConfig, ...wroteWorkflows] = files.map(([path, text]) => writeIfAbsent(path, text));
  const installed = existsSync(join(folder, 'node_modules')) ? ['node_modules'] : [];
  const ignored = ignoreFolders(folder, [DEFAULT_OUT, ...installed]);
  if (ignored.length > 0) tell(`Added ${ignored.join(' and ')} to .gitignore.`);

  if (wroteConfig && total > 0) {
    tell(
      `The preset is "${preset}". Skills that follow the skeleton: ${formatCount(total - skillsOffSkeleton(library))} of ${formatCount(total)}.`,
    );
  }
  if (targets) tell('The library is a marketplace, so the config checks it for the target "claude-code".');
  else if (isForClaude && !library.config.targets?.includes('claude-code'))
    tell(`To fail on what stops a plugin from loading, add "targets": ["claude-code"] to ${CONFIG_FILE}.`);
  for (const name of wroteConfig ? ['guides', 'public'] : []) {
    if (existsSync(join(folder, name)))
      tell(`warning: Now that there is a config, the site will publish ${name}/.`);
  }
  if (mdx && wroteWorkflows[1])
    tell('The Pages workflow builds with --mdx, so it runs the code in your MDX guides.');
  if (wroteWorkflows.includes(true) && facts.source === undefined) {
    tell(
      'warning: The workflows cannot install skillsite yet.\n  In each, set SKILLSITE_PACKAGE to its git URL or tarball.',
    );
  }
  if (library.upstream.length > 0 && !existsSync(updates))
    tell('To get a weekly pull request when a vendored source moves, run: skillsite init --vendor-updates');
  if (errors > 0)
    tell(
      `"skillsite validate" finds ${plural(errors, 'error')}. A pull request answers only for what it changes.`,
    );
  if (!library.approvalsFile)
    tell(
      'To fail the gate when a skill gains a capability, review "skillsite inspect" and run: skillsite approve --all',
    );
  if (library.config.search?.model === undefined)
    tell(`To search by meaning too, add "search": { "model": "Xenova/all-MiniLM-L6-v2" } to ${CONFIG_FILE}.`);
  if (total === 0) tell('Start a skill with: skillsite new <name>');
}

/** As `validate` would judge them under that preset. */
function skillsOffSkeleton(library: Library): number {
  const faults = findingsIn(library, { preset: 'skeleton' }).filter(
    ({ rule }) => rule === 'section-missing' || rule === 'section-empty',
  );
  return new Set(faults.map(({ skill }) => skill?.path)).size;
}

function configFor(
  { name, marketplaces }: Library,
  standard: Standard,
  { top, library, branch, webPage }: Repository,
): string {
  const schema = [posix.join(library, SCHEMA), SCHEMA].find((path) => existsSync(join(top, path)));
  const config = {
    $schema: schema && posix.relative(`/${library}`, `/${schema}`),
    // A marketplace gives the site its title.
    title: marketplaces[0]?.name ? undefined : name.trim() || undefined,
    ...standard,
    ...(webPage && { repository: webPage, branch }),
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}

function writeIfAbsent(path: string, text: string): boolean {
  const shown = printable(relative(realpathSync('.'), path));
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(path, text, { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
    print(`Kept ${shown}, which already exists.`);
    return false;
  }
  print(`Wrote ${shown}`);
  return true;
}
