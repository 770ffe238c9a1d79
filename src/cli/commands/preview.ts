import { join } from 'node:path';
import type { Command } from 'commander';
import { preview } from '../../serve/preview.ts';
import { examples, libraryOption, type LibraryOption } from '../options.ts';
import { print } from '../output.ts';
import { chosenLibrary, DEFAULT_OUT, portOption } from '../site-command.ts';

export function define(command: Command): void {
  command
    .description('Serve a built site on this machine, under the base that it was built for.')
    .argument('[dir]', 'the library, or the built site itself (default: the current folder)')
    .addOption(libraryOption())
    .option('--out <dir>', `the built site (default: ${DEFAULT_OUT} in the library)`)
    .addOption(portOption())
    .addHelpText('after', examples('preview', 'preview --out ../site --port 8080'))
    .action(async (folder: string | undefined, options: LibraryOption & { out?: string; port?: number }) => {
      const library = chosenLibrary(folder, options);
      const places = options.out === undefined ? [join(library, DEFAULT_OUT), library] : [options.out];
      print(`Serving ${await preview(places, options.port)}`);
    });
}
