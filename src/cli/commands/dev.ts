import type { Command } from 'commander';
import { diagnosticOf } from '../../validate/diagnostic.ts';
import type { Finding } from '../../model/finding.ts';
import type { CheckedLibrary } from '../../site/check-library.ts';
import { listen } from '../../serve/listen.ts';
import { openLiveSite } from '../../serve/live-site.ts';
import { terminalReport } from '../../validate/reporters/terminal.ts';
import { countOf } from '../../validate/reporters/report.ts';
import { plural } from '../../model/text.ts';
import { addInstalledOptions, type InstalledFlags } from '../installed-option.ts';
import { examples } from '../options.ts';
import { colorsFor, print, printFailure, tell } from '../output.ts';
import {
  addSiteOptions,
  chosenLibrary,
  portOption,
  tellIfNodeIsOld,
  tellWarnings,
  validateCommand,
  type SiteFlags,
} from '../site-command.ts';

export function define(command: Command): void {
  addSiteOptions(
    command.description('Serve the site on this machine, and reload it as the library changes.'),
  );
  addInstalledOptions(command, 'mdx', 'site')
    .addOption(portOption())
    .addHelpText('after', examples('dev', 'dev ./skills --port 8080', 'dev --installed'))
    .action(dev);
}

async function dev(
  folder: string | undefined,
  options: SiteFlags & InstalledFlags & { port?: number },
): Promise<void> {
  tellIfNodeIsOld(options);
  const library = chosenLibrary(folder, options);
  let known: Set<string> | undefined;
  const identity = ({ rule, location, messageId, values }: Finding) =>
    JSON.stringify([rule, location, messageId, values]);

  /** The terminal starts with a build's report, and then shows only the findings that an edit brought. */
  function onRead({ library: read, findings }: CheckedLibrary, warnings: Finding[]): void {
    const fresh = findings.filter((finding) => !known?.has(identity(finding))).map(diagnosticOf);
    const style = {
      colors: colorsFor(process.stdout),
      preset: options.preset,
      prefix: library === '.' || options.installed ? '' : library,
      listCommand: known ? undefined : validateCommand(library, options),
    };
    if (fresh.length > 0) print(terminalReport(read, fresh, style).replace(/\n.*\n$/, ''));
    // These are about publishing.
    if (!options.installed) tellWarnings(warnings.filter((warning) => !known?.has(identity(warning))));
    const count = countOf(findings);
    tell(
      `Read ${plural(read.skills.length, 'skill')}: ${plural(count.errors, 'error')}, ${plural(count.warnings, 'warning')}.`,
    );
    if (read.skills.length === 0 && !options.installed)
      tell('Waiting for a skill. To start one, run: skillsite new <name>');
    known = new Set([...findings, ...warnings].map(identity));
  }

  const live = await openLiveSite({ ...options, library }, { onRead, onError: printFailure });
  const origin = await listen(live.handle, options.port).catch((error: unknown) => {
    live.close();
    throw error;
  });
  print(`Serving ${origin}${live.base}`);
}
