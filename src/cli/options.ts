import { Option } from 'commander';
import { PRESETS } from '../model/presets.ts';
import { TARGETS } from '../model/agents.ts';

export interface LibraryOption {
  library?: string;
}

export const libraryOption = () => new Option('--library <dir>', 'the library (default: the current folder)');

export const presetOption = () =>
  new Option('--preset <name>', 'the rules to check: "spec" leaves out the required sections').choices(
    PRESETS,
  );

export const targetOption = () =>
  repeatable(
    new Option(
      '--target <consumer>',
      'also check what that agent or tool would reject; can be repeated',
    ).choices(TARGETS),
  );

/** The first format is the default. */
export const formatOption = (...formats: string[]) =>
  new Option('--format <name>', 'how to print the result').choices(formats).default(formats[0]);

/** Collects every use of an option with choices. A variadic option would swallow the arguments after it. */
function repeatable(option: Option): Option {
  const check = option.parseArg;
  return option.argParser((typed, earlier: string[] = []) => [...earlier, check?.(typed, '') ?? typed]);
}

/** For `addHelpText('after', …)`. */
export function examples(...commandLines: string[]): string {
  const lines = commandLines.map((line) => `  skillsite ${line}`);
  return `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.join('\n')}`;
}
