import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { createConnection } from 'vscode-languageserver/node';
import { realFolder } from '../../files/folder-source.ts';
import { serveEditor } from '../../lsp/server.ts';
import type { Preset } from '../../model/config.ts';
import type { Target } from '../../model/agents.ts';
import { examples, presetOption, targetOption, type LibraryOption } from '../options.ts';

interface Options extends LibraryOption {
  preset?: Preset;
  target?: Target[];
}

export function define(command: Command): void {
  command
    .description('Show findings in an editor as you type: a language server, on stdin and stdout.')
    .option('--library <dir>', 'the library (default: the one that holds each open file)')
    .addOption(presetOption())
    .addOption(targetOption())
    // Some editors add these to every server's command.
    .addOption(new Option('--stdio').hideHelp())
    .addOption(new Option('--clientProcessId <id>').hideHelp())
    .addHelpText('after', examples('lsp --preset spec'))
    .action(serve);
}

function serve({ library, preset, target }: Options): void {
  // A mistyped folder is refused now, not at the first keystroke.
  if (library !== undefined) realFolder(library);
  serveEditor(
    createConnection(process.stdin, process.stdout),
    { preset, targets: target },
    library && resolve(library),
  );
}
