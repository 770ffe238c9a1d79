// Tells a program from the other words that a line may start with.
import { isKnownProgram } from '../client-lookup.ts';
import { fitOf, type Call } from './call.ts';

/** The subject when the program's name is worked out as the code runs. */
export const UNKNOWN_PROGRAM = 'unknown program';

/** A sentence has one of these as its first or second word, and a command has none. */
const PROSE =
  /^(an?|the|this|that|it|is|are|was|of|to|in|on|for|with|and|or|not|no|sure|you|your|[=:|→—]|[-=]>|[:=!]=)$/;
const OTHER_LANGUAGE = /^(const|var|await|import|from|require|except)$/;
const POWERSHELL_KEYWORD =
  /^(param|foreach|try|catch|finally|switch|throw|elseif|begin|process|end|default|using|class|enum|filter|select|goto|setlocal|endlocal|pause)$/;

/** Rules out prose, output and drawings, which are most of what code spans and unlabelled fences hold. */
export const mayBeCommand = (text: string) =>
  /^\s{0,40}(?:[$>] |PS> )?(?:[a-z./~][\w./+-]{0,200} +[^\s=(:{]|\w{1,100}=|[A-Z][a-z]{1,20}-[A-Z]|IEX|iex|Rscript |(?:GET|POST|PUT|PATCH|DELETE) +http|RUN |& |\[[\w.]{1,40}\]::|[$(])/.test(
    text,
  );

export const readsAsProse = (line: string) =>
  line
    .replace(/#.*/, '')
    .split(' ')
    .some((word) => PROSE.test(word));

export const looksLikePowerShell = (command: string) =>
  /^\s{0,40}(PS> |& |\[|(i(wr|rm|ex)|IEX|[A-Z][a-z]+-[A-Z]\w+|\$env:\w+) )/.test(command);

/**
 * The program that a command runs, unless it is an ordinary tool. Where nothing says that the text is code, it has to be
 * a known one, or be given an option.
 */
export function programOf(call: Call, language: 'shell' | 'powershell' | 'unlabelled'): string | undefined {
  const { name, program, args, command } = call;
  if (!name || command.isData || program.includes('://') || fitOf(call, 'is-ordinary')) return undefined;
  if (program.startsWith('${') && !/[/\\]/.test(program))
    return language === 'shell' && args.length > 0 ? UNKNOWN_PROGRAM : undefined;
  const isPath = /^(\.{1,2}|\$\{\w*\})[/\\]|\/s?bin\/|\.(sh|ps1|exe)$|\/.*\.(py|[cm]?js)$/.test(program);
  const written = /[/\\]/.test(program) ? name : program.replace(/\.exe$/i, '');
  if (!/^[A-Za-z\d][\w.+-]*(?<!\.)$/.test(written) || /\.(md|json|txt|ya?ml)$|^[\d.]+$/.test(name))
    return undefined;
  const second = args[0]?.text ?? '';
  if (PROSE.test(name) || OTHER_LANGUAGE.test(name)) return undefined;
  if (PROSE.test(second) && (language !== 'shell' || !/^\w/.test(second))) return undefined;
  const isKnown = isKnownProgram(name);
  const hasOption = args.slice(0, 5).some(({ text }) => /^--?[A-Za-z][\w-]*(=|$)/.test(text));
  // A cmdlet is a part of PowerShell, and a variable, a slash command and a tool are no programs.
  if (
    /^[A-Z][A-Za-z]+-[A-Z]|^[A-Z_]{2,}$|^\/[\w:-]+$|^mcp_/.test(program) ||
    (language !== 'shell' && POWERSHELL_KEYWORD.test(name))
  )
    return undefined;
  if (/[/\\]/.test(program) && !isPath && !hasOption && language !== 'shell') return undefined;
  if (language === 'unlabelled')
    return isKnown || isPath || (hasOption && !/[A-Z]/.test(written)) ? written : undefined;
  if (language === 'powershell' && args.length === 0 && (call.assigns.length > 0 || (!isKnown && !isPath)))
    return undefined;
  // A capital starts a line of output or advice.
  return /^[a-z\d]/.test(written) || isKnown || isPath || hasOption ? written : undefined;
}
