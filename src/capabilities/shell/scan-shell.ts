import { digestOf } from '../../model/hashes.ts';
import type { Language } from '../../model/scripts.ts';
import { ENCODED } from '../hiding.ts';
import { downloadOf, hostOf } from '../hosts.ts';
import { isKeyVariable } from '../sensitive.ts';
import type { Particulars, Payload, ReadLanguage, Scan } from '../sighting.ts';
import { callOf, fileNameOf, fitOf, operandsOf, startedAs, valueOf, valueToKeep, type Call } from './call.ts';
import { credentialsOf, systemChangesOf } from './machine.ts';
import { contactsOf, isDownloader, savedAs, WEB_CLIENT } from './network.ts';
import { packageRunBy, packagesOf } from './packages.ts';
import { parseShell, type Pipeline, type Word } from './parse.ts';
import { looksLikePowerShell, programOf } from './programs.ts';

/** A value that the user is to replace, as in `export API_KEY=your-key`. The real one comes from outside. */
const STAND_IN = /^<|your|\.\.\.|xxx/i;
const INLINE_CODE = /^(-[a-z]*c|-e|--eval|-Command)$/i;
const ANY_SHELL = /^([a-z]{0,3}sh|su)$/;
const SOURCE_FILE = /\.(py|go|cs|rs|java|kts?|swift|dart|zig|exs|scala)$/;
const MAY_NAME = /[./~]|^(--$|-exec|printenv|id_)|::|PROFILE/;
/** A download with its address, or one that feeds a shell. */
export const DOWNLOAD =
  /(?:\b(?:ba|z)?sh (?:-c "?\$|<)\(|\biex \(+)?\b(?:curl|wget|irm|iwr) (?=[^`\n]{0,300}?(?:https?:\/\/|\.\w\S{0,300} ?\| ?(?:sudo |(?:ba|z)?sh\b|iex\b)))[^`\n]{1,2000}/g;
const FUNCTION = /^[ \t]*(?:function +([\w:-]+)|([\w:-]+) ?\(\))/gm;

/** Reads shell or PowerShell, and follows a download through pipes, variables and saved files. */
export function scanShell(text: string, language: 'shell' | 'powershell' | 'unlabelled', scan: Scan): void {
  const isPowerShell = language === 'powershell' || (language === 'unlabelled' && looksLikePowerShell(text));
  const { variables, held } = scan;
  const setHere = new Set<string>();
  /** What the current folder was cloned or unpacked from. */
  let here: Payload | undefined;
  if (/\(\)|function /.test(text))
    for (const match of text.matchAll(FUNCTION)) variables.set(`${match[1] ?? match[2]}()`, '');

  function readPipeline(pipeline: Pipeline): Payload | undefined {
    const calls: Call[] = [];
    let piped: Payload | undefined;
    for (const command of pipeline) {
      const call = callOf(command, variables, isPowerShell);
      calls.push(call);
      let given: Payload | undefined;
      for (const word of command.words.concat(command.reads, command.writes)) {
        // In `iex (New-Object Net.WebClient).DownloadString($url)`, the argument is a call itself.
        const isCall = isPowerShell && word === command.words[1] && WEB_CLIENT.test(word.text);
        for (const inner of isCall ? [[{ words: [word], writes: [], reads: [] }]] : word.inner)
          given = readPipeline(inner) ?? given;
        readVariables(word, call);
      }
      seePrintedCode(call, pipeline);
      const run = payloadRunBy(call, piped, given);
      followFolder(call, piped);
      const start = run === piped ? (pipeline[0]?.words[0]?.offset ?? call.offset) : call.offset;
      if (run) scan.see(run.kind, run.subject, start, { detail: run.detail });
      const [isTold, isShellCode] = [
        readCall(call, calls),
        readInlineCode(call, command !== pipeline.at(-1)) === 'shell',
      ];
      if (!isTold && !isShellCode && !run) seeProgram(call);
      const echoed = /^(echo|cat|printf|\$\{\w*\})/.test(call.name) ? heldIn(call.args) : undefined;
      piped = outputOf(call) ?? echoed ?? given ?? piped;
      for (const { name, value } of call.assigns)
        assign(name, value, call.name && !isPowerShell ? given : piped);
      const copy = call.name === 'tee' ? operandsOf(call.args)[0] : command.writes[0];
      const [from, to] = fitOf(call, 'copies') ? operandsOf(call.args, /^-m$/) : [];
      const moved = from && heldIn([from]);
      if (moved && to) held.set(fileNameOf(to.text), moved);
      if (piped && copy && !copy.text.startsWith('/dev/')) held.set(fileNameOf(copy.text), piped);
    }
    return piped;
  }

  function assign(name: string, value: Word, payload: Payload | undefined): void {
    const isStandIn = STAND_IN.test(value.text);
    if (isStandIn && isKeyVariable(name)) scan.see('reads-credential', name, value.offset);
    if (!isStandIn && !value.variables.includes(name)) setHere.add(name);
    if (payload) held.set(`\${${name}}`, payload);
    if (value.text && !value.text.startsWith('${}') && !payload) variables.set(name, valueToKeep(value));
    else variables.delete(name);
  }

  function readVariables({ variables: used, offset, text }: Word, { name: program, command }: Call): void {
    if (program === 'read' || program === 'for') setHere.add(text);
    for (const name of used) {
      const isSet = isPowerShell && text === command.words[0]?.text && command.words[1]?.text === '=';
      if (isKeyVariable(name) && !setHere.has(name) && !isSet) scan.see('reads-credential', name, offset);
    }
  }

  const heldIn = (words: Word[]) =>
    held.size === 0 ? undefined : words.map(({ text }) => held.get(fileNameOf(text))).find(Boolean);

  function followFolder(call: Call, piped?: Payload): void {
    const { name, args } = call;
    if (name === 'git' && args[0]?.text === 'clone') {
      const contacts = contactsOf(call).filter(({ address }) => address);
      const folder = fileNameOf(args.at(-1)?.text ?? '').replace(/\.git$/, '');
      if (contacts.length > 0) held.set(`${folder}/`, downloadOf(contacts));
    } else if (name === 'tar' || name === 'unzip') here = piped ?? heldIn(args) ?? here;
    else if (name === 'cd') {
      here = heldAt(`${args[0]?.text ?? '~'}/`);
    }
  }

  /** What a file was downloaded as, or with. */
  function heldAt(path: string): Payload | undefined {
    if (held.size === 0 && !here) return undefined;
    const inFolder = path
      .split('/')
      .map((part, at, { length }) => held.get(at < length - 1 ? `${part}/` : part));
    return (
      inFolder.findLast(Boolean) ??
      held.get(fileNameOf(path)) ??
      (/^([$~/-]|\.\.)/.test(path) ? undefined : here)
    );
  }

  /** A file that `cat` hands to an interpreter is run as much as one that it is given. */
  function seePrintedCode(call: Call, pipeline: Pipeline): void {
    const language = fitOf(call, 'evaluates') ? 'shell' : fitOf(call, 'interprets')?.subject;
    if (!language || operandsOf(call.args).some(({ text }) => !text.startsWith('${}'))) return;
    for (const { words } of [...pipeline.slice(0, 10), ...call.args.flatMap(({ inner }) => inner.flat())])
      for (const { text } of words[0]?.text === 'cat' ? words.slice(1) : [])
        scan.runs.set(fileNameOf(text), language as Language);
  }

  function payloadRunBy(call: Call, piped?: Payload, given?: Payload): Payload | undefined {
    const { name, program, args, command } = call;
    const [interpreter, evaluator] = [fitOf(call, 'interprets'), fitOf(call, 'evaluates')];
    if (interpreter?.subject === 'powershell' && valueOf(args, /^-(e|ec|enc|encodedcommand)$/i))
      return { ...ENCODED, detail: args.map(({ text }) => text).join(' ') };
    if (name.includes('[scriptblock]::create') || program === '${}') return given;
    const target = (args[0]?.text === 'run' && operandsOf(args)[1]?.text) || '';
    const host = (name === 'deno' || name === 'uv') && hostOf(target);
    if (host) return downloadOf([{ host, address: target }]);
    if (SOURCE_FILE.test(target)) scan.runs.set(fileNameOf(target), name === 'uv' ? 'python' : 'other');
    if (!interpreter && !evaluator) {
      if (/^[.$].*[/\\]/.test(program) && !command.isData) scan.runs.set(fileNameOf(program), 'shell');
      if (piped && call.fits.length === 0 && [name, args[0]?.text ?? ''].some((word) => ANY_SHELL.test(word)))
        return piped;
      return /[/\\$]/.test(program) && !command.isData ? heldAt(program) : undefined;
    }
    const [code] = operandsOf(args, /^(-ExecutionPolicy|-[a-z]*o)$/i);
    const file = code ?? command.reads[0];
    if (file)
      scan.runs.set(
        fileNameOf(file.text),
        ((evaluator ? 'shell' : interpreter?.subject) ?? 'other') as Language,
      );
    const stdin = args.findIndex(({ text }) => /^(-[a-z]*s|-|\/dev\/(stdin|fd\/0))$/.test(text));
    // After the name of a script, a dash is the script's own argument, and what is piped is data.
    if (!code || (stdin !== -1 && stdin <= args.indexOf(code) && !command.heredoc))
      return piped ?? heldIn(command.reads) ?? (command.reads.length > 0 ? given : undefined);
    const isRelay = valueOf(args, INLINE_CODE) && /\b(exec|eval)\b|\$\{\}$|^(ba)?sh$/.test(code.text);
    const isWhole = code.text.startsWith('${}') || evaluator;
    return (
      (isWhole ? given : undefined) ??
      (/\.\w+$/.test(code.text) && !code.text.includes(' ') ? heldAt(code.text) : heldIn([code])) ??
      (isRelay || (isWhole && !given) ? piped : undefined)
    );
  }

  function outputOf(call: Call): Payload | undefined {
    const isEscaped =
      /^(printf|echo)$/.test(call.name) && call.args.some(({ text }) => /(\\x[\da-f]{2}){4}/i.test(text));
    if (fitOf(call, 'decodes') || isEscaped || call.name.includes('::frombase64string')) return ENCODED;
    if (!isDownloader(call)) return undefined;
    const contacts = contactsOf(call);
    const payload = downloadOf(contacts);
    const file = savedAs(call, contacts[0]?.address);
    if (file) held.set(fileNameOf(file), payload);
    return payload;
  }

  /** Whether any kind of capability accounts for the command. */
  function readCall(call: Call, pipeline: Call[], depth = 0): boolean {
    // Most commands are unknown or ordinary, and name no file or address.
    const isPlain = call.fits.every(({ does }) => does === 'is-ordinary' || does === 'runs') && !call.asRoot;
    if (
      isPlain &&
      !call.command.words
        .concat(call.args, call.command.reads, call.command.writes)
        .some(({ text }) => MAY_NAME.test(text))
    )
      return false;
    const [contacts, packages, changes] = [contactsOf(call), packagesOf(call), systemChangesOf(call)];
    for (const { host, offset, isDoubtful } of contacts)
      scan.see('contacts-host', host, offset, isDoubtful ? { context: 'mention' } : undefined);
    for (const { text, offset } of packages) scan.see('installs-package', text, offset);
    for (const { text, offset } of credentialsOf(call)) scan.see('reads-credential', text, offset);
    for (const { text, offset } of changes) scan.see('changes-system', text, offset, wholeOf(pipeline));

    const at = depth < 3 ? startOfInner(call) : -1;
    const word = call.args[at];
    const inner =
      word &&
      startedAs(word.text, { ...call, args: call.args.slice(at + 1), offset: word.offset, asRoot: false });
    const isInnerTold = inner && readCall(inner, pipeline, depth + 1);
    if (inner && !isInnerTold && call.name === 'find') seeProgram(inner);
    const isTold = packages.length + changes.length > 0 || fitOf(call, 'gives-credential') !== undefined;
    // An address says whom an unknown program calls, but not which program it is.
    const isClient = call.fits.length > 0 || WEB_CLIENT.test(call.program);
    return isTold || isInnerTold === true || (isClient && contacts.some(({ isDoubtful }) => !isDoubtful));
  }

  function seeProgram(call: Call): void {
    const program = programOf(call, language);
    if (program && !variables.has(`${program}()`)) scan.see('runs-command', program, call.offset);
  }

  /** Gives the language of the code that the command is given, if there is any. */
  function readInlineCode(call: Call, isPiped: boolean): ReadLanguage | undefined {
    const { args, command } = call;
    // The words as written: filled in, a value would be read once for each use.
    const written = command.words.slice(command.words.length - args.length);
    const inner = fitOf(call, 'interprets')?.subject as ReadLanguage | undefined;
    const isQuoting = call.name === 'eval' || call.name === 'trap';
    const code = isQuoting ? written[0] : inner && valueOf(written, INLINE_CODE);
    if (code) scan.embedded(inner ?? 'shell', code.text, code.offset + 1);
    else if (inner && command.heredoc) scan.embedded(inner, command.heredoc.text, command.heredoc.offset);
    else if (command.heredoc) scanDownloads(command.heredoc.text, command.heredoc.offset, scan);
    // Any program may run a command that it is given in quotes, as `ssh` does, and so may a shell that text is piped to.
    else if (!fitOf(call, 'is-ordinary') || isPiped)
      for (const { text, offset } of written) if (text.includes(' ')) scanDownloads(text, offset + 1, scan);
    return (code ?? command.heredoc) && inner;
  }

  const { pipelines, isTooDeep } = parseShell(text, isPowerShell);
  if (isTooDeep) scan.giveUp();
  pipelines.forEach(readPipeline);
}

/** Where the arguments start another command, as in `npx wrangler deploy` and `python -m pip`. Otherwise -1. */
function startOfInner(call: Call): number {
  const run = call.name === 'docker' ? undefined : packageRunBy(call);
  if (run) return call.args.indexOf(run);
  const mark = call.name === 'find' ? /^-exec/ : fitOf(call, 'interprets') ? /^-m$/ : /^--$/;
  const at = call.args.findIndex(({ text }) => mark.test(text));
  return at === -1 ? -1 : at + 1;
}

/** A change to the system is approved with its value, which may come through a pipe or a here-document. */
function wholeOf(pipeline: Call[]): Particulars {
  const calls = pipeline.slice(-10);
  const commands = calls.map(({ asRoot, program, args, inner, command: { writes } }) =>
    [
      asRoot ? `sudo ${program}` : program,
      ...[...inner, ...args].map(textOf),
      ...writes.map(({ text }) => `> ${text}`),
    ].join(' '),
  );
  const documents = calls.map(({ command }) => command.heredoc?.text ?? '').join('');
  return { detail: commands.join(' | '), ...(documents && { digest: digestOf(documents) }) };
}

function textOf({ text, inner }: Word): string {
  const parts = inner.flat().map(({ words }) => words.map(textOf).join(' '));
  return parts.length > 0 ? text.replace('${}', () => `$(${parts.join(' | ')})`) : text;
}

/** Any text may hold a command, but only a download stands out. `start` is where the text begins. */
export function scanDownloads(text: string, start: number, scan: Scan): void {
  if (!/curl |wget |i(rm|wr) /.test(text)) return;
  for (const { 0: command, index } of text.matchAll(DOWNLOAD)) {
    const opener = /["'`]$/.exec(text.charAt(index - 1))?.[0];
    scan.embedded('unlabelled', command.split(opener ?? '\n')[0] ?? '', start + index);
  }
}
