import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Command } from 'commander';
import { createServer, servedLibrary } from '../../mcp/server.ts';
import { plural } from '../../model/text.ts';
import { meaningFor } from '../../search/meaning/meaning.ts';
import { cachedLibrary } from '../cached-library.ts';
import { examples, libraryOption, type LibraryOption } from '../options.ts';
import { tell } from '../output.ts';
import { tellUnvendored } from '../unvendored.ts';

interface Options extends LibraryOption {
  collection?: string;
}

export function define(command: Command): void {
  command
    .description('Serve the library to an agent over MCP, read-only, on stdin and stdout.')
    .addOption(libraryOption())
    .option('--collection <name>', 'serve only this collection')
    .addHelpText('after', examples('mcp --library ~/team-skills --collection front-end'))
    .action(serve);
}

async function serve(options: Options): Promise<void> {
  const whole = await cachedLibrary(options.library);
  const library = servedLibrary(whole, options.collection);
  const warn = (message: string) => tell(`warning: ${message}`);
  tellUnvendored(whole);
  for (const skill of whole.skills.filter(({ description }) => !description)) {
    warn(`${skill.entry.location} has no description, so it is not served.`);
  }
  for (const location of library.leftOut().keys)
    warn(`${location} holds a real-looking key, so it is not served.`);
  const meaning = meaningFor(library, options.library);
  tell(`Serving ${plural(library.skills.length, 'skill')} over MCP on stdio.`);
  serveStdio(() => createServer(library, warn, meaning), { onerror: (error) => warn(error.message) });
}
