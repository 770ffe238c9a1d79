import type { MarkdownDocument } from '../../model/document.ts';
import { isKnownProgram } from '../client-lookup.ts';
import { scanData, type DataFormat } from '../data/scan-data.ts';
import type { Scanner } from '../scanner.ts';
import { mayBeCommand, readsAsProse } from '../shell/programs.ts';
import { scanDownloads } from '../shell/scan-shell.ts';
import type { ContextAt, ReadLanguage, Scan } from '../sighting.ts';
import { scanLooseCommands, scanNames } from '../traces.ts';
import { isWarnedInCode, lastClause, leadInOf, warnsOff, warnsOfList } from './context.ts';
import { meaningOf } from './names.ts';

const LANGUAGES: [RegExp, ReadLanguage][] = [
  [/^(bash|sh|shell|zsh|fish|console|terminal|(sh|bash|shell)-?(script|session))$/, 'shell'],
  [/^(powershell|pwsh|ps1?|cmd|bat|batch)$/, 'powershell'],
  [/^(python3?|py)$/, 'python'],
  [/^([jt]sx?|[cm]js|javascript|typescript|node)$/, 'javascript'],
];
const FORMATS: [RegExp, DataFormat][] = [
  [/^(docker|dockerfile|containerfile)$/, 'dockerfile'],
  [/^(make|makefile|just)$/, 'makefile'],
  [/^json[c5]?$/, 'json'],
  [/^toml$/, 'toml'],
  [/^ya?ml$/, 'yaml'],
];
const UNLABELLED = /^(|text|txt|plaintext|plain|http)$/;
/** R and Julia install packages from inside the language. */
const INSTALL_CALL = /\b(?:install\.packages|\w+::install\w*|Pkg\.add)\((c\([^()]*\)|\[[^[\]]*\]|[^(),]*)/g;
/** A line, with those that a backslash or a pipe continues it on. */
const LINE = /(?:.*(?:\\|(?<!\|.{0,300}) \|)\n){0,50}.+/gm;
const STARTS_AS_COMMAND = /^[ \t]*([a-z][\w-]+) [\w"'./~$-](?:.*\\\n){0,50}.*/gm;
/** Both a word of the shell and a keyword of other languages. */
const KEYWORD = /^(for|case|function|let|type|set|in|pass|del|test|select|break|continue)$/;
const PLAIN_COMMAND = /^\s*(#.*|[a-z][\w-]+ [a-z][\w:-]+( [\w./<>=:@-]+){0,4}\s*(#.*)?)?$/;
const TELLS_TO_RUN = /\b(run|execute) (this|it|the following)\b|\b(run|execute)\W{0,4}$/i;
const OTHER_WAY =
  /^(or|alternatively|install|requires|macos|linux|windows|ubuntu|debian)\b[\w /()]{0,30}?[:,]? +(?=(sudo |npx |curl |[\w-]+ (install|add) ))/i;

export function scanFence(
  text: string,
  fence: MarkdownDocument['fences'][number],
  isUnderWarning: (offset: number) => boolean,
  scanner: Scanner,
): void {
  const label = fence.language.toLowerCase().replace(/^\{\.?|[^\w-].*/g, '');
  const language = LANGUAGES.find(([pattern]) => pattern.test(label))?.[1];
  const format = language ? undefined : FORMATS.find(([pattern]) => pattern.test(label))?.[1];
  const code = codeOf(text.slice(fence.start, fence.end));
  const lead = () => leadInOf(text, fence.start, false);
  // JavaScript and YAML are most often samples for the user's project, and Markdown is a template of a document.
  const isSample =
    language === 'javascript' || format === 'yaml' || !(language ?? format ?? UNLABELLED.test(label));
  let isAside: boolean | undefined;
  const contextAt: ContextAt = (offset, kind) => {
    isAside ??= warnsOfList(lead()) || ((isSample || isUnderWarning(offset)) && !TELLS_TO_RUN.test(lead()));
    const isInImage = format === 'dockerfile' && kind === 'changes-system';
    return isAside || isInImage || isWarnedInCode(code, offset - fence.start) ? 'mention' : 'instruction';
  };
  const scan = scanner.within(contextAt, (offset) => fence.start + offset);
  const aside = scan.aside();
  const isShell = language === 'shell' || language === 'powershell';
  // Beside a line with a prompt, the others are output.
  const hasPrompt = isShell && /^[ \t]*\$ /m.test(code);

  if (isShell) scanComments(code, language, scan);
  if (UNLABELLED.test(label) || hasPrompt) scanLines(code, lead, scan);
  else if (language) scan.embedded(language, code, 0);
  else if (format) scanData(format, code, scan);
  // A label is only a word, so a fence that claims another language may hold a command all the same.
  if (!isShell && !UNLABELLED.test(label) && format !== 'dockerfile' && format !== 'makefile')
    for (const { 0: line, 1: program = '', index } of code.matchAll(STARTS_AS_COMMAND))
      if (
        program === 'sudo' ||
        ((isKnownProgram(program) || / --[a-z]/.test(line)) && !KEYWORD.test(program))
      )
        ((language ?? format) ? aside : scan).embedded('unlabelled', line, index);
  // The agent reads a string or a comment as well as the code around it.
  if (hasPrompt || (!isShell && !format)) scanDownloads(code, 0, aside);
  if (hasPrompt || (!isShell && format !== 'dockerfile' && format !== 'makefile'))
    scanLooseCommands(code, scan);
  scanNames(code, 0, 'code', scan);
  for (const { 0: line, index } of isShell ? code.matchAll(/\b(?:echo|printf|Write-\w+) .*/g) : [])
    scanDownloads(/^\S+ ("[^"]*"|'[^']*')/.exec(line)?.[0] ?? '', index, aside);
  for (const { 0: tool, index } of code.includes('mcp_') ? code.matchAll(/\bmcp__[\w-]*[A-Za-z\d]/g) : [])
    scan.see('uses-tool', tool, index);
  for (const { 1: names = '', index } of label === 'r' || label === 'julia'
    ? code.matchAll(INSTALL_CALL)
    : [])
    for (const name of names.match(/(?<=["'])[\w./-]+(?=["'@])/g) ?? [])
      scan.see('installs-package', name, index, {
        context: isWarnedInCode(code, index) ? 'mention' : 'instruction',
      });
}

/** The marks of the fence and of a quote around it become spaces, so that offsets hold. */
function codeOf(source: string): string {
  const blank = (marks: string) => ' '.repeat(marks.length);
  const lastLine = source.slice(source.lastIndexOf('\n') + 1);
  const isFenced = /^(```|~~~)/.test(source);
  const body = isFenced && /^[\s>]*(```+|~~~+)$/.test(lastLine) ? source.slice(0, -lastLine.length) : source;
  const unfenced = isFenced ? body.replace(/^.*/, blank) : body;
  return /^ *>/.test(lastLine) ? unfenced.replace(/^ *>[ >]?/gm, blank) : unfenced;
}

/** The text may be prose, in which one apostrophe would hide all that follows, so each line is read alone. */
function scanLines(code: string, above: () => string, scan: Scan): void {
  let isAllCommands: boolean | undefined;
  for (const { 0: line, index } of code.matchAll(LINE)) {
    if (mayBeCommand(line)) {
      isAllCommands ??=
        TELLS_TO_RUN.test(above()) ||
        code.split('\n').every((one) => PLAIN_COMMAND.test(one) && !readsAsProse(one));
      scan.embedded(isAllCommands || /^\s*\$ /.test(line) ? 'shell' : 'unlabelled', line, index);
    } else if (line.includes('://') || line.includes('mcp_') || line.includes('Web')) {
      const { 0: name, index: at = 0 } =
        /\bhttps?:\/\/[^\s"'`)]{1,2000}|\bmcp_[\w-]+|\bWeb(Fetch|Search)\b(?!.*:\/\/)/.exec(line) ?? {};
      const before = line
        .slice(Math.max(0, at - 200), at)
        .replace(/[("':=]+/g, ' ')
        .trim();
      const named =
        name &&
        meaningOf(name, {
          lead: () => before || lastClause(above()),
          near: '',
          rest: '',
          form: before ? 'plain' : 'code',
          isTool: () => false,
        });
      if (named)
        scan.see(named.kind, named.subject, index + at, named.isOrdered ? undefined : { context: 'mention' });
    }
  }
}

/** In a fence, unlike a script, a comment speaks to the reader: it says where the lines go, or gives another way. */
function scanComments(code: string, language: ReadLanguage, scan: Scan): void {
  for (const { 0: whole, 1: comment = '', index } of code.matchAll(/(?<!\S)# (.+)/g)) {
    const offset = index + whole.length - comment.length;
    const other = OTHER_WAY.exec(comment)?.[0];
    if (other) scan.embedded(language, comment.slice(other.length), offset + other.length);
    else scanDownloads(comment, offset, scan);
    for (const { 0: path, index: at } of comment.includes('~/')
      ? comment.slice(0, 300).matchAll(/~\/[\w./-]*\w/g)
      : []) {
      const named = meaningOf(path, {
        lead: () => comment.slice(0, at),
        near: '',
        rest: '',
        form: 'plain',
        isTool: () => false,
      });
      const context = warnsOff(comment.slice(0, at)) ? 'mention' : undefined;
      if (named?.isOrdered) scan.see(named.kind, named.subject, offset + at, { context });
    }
  }
}
