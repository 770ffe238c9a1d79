import { ENCODED_PAYLOAD } from '../hiding.ts';
import { isLoopback } from '../../model/example-hosts.ts';
import { hostOf } from '../hosts.ts';
import { isKeyVariable } from '../sensitive.ts';
import type { ReadLanguage, Scan } from '../sighting.ts';
import { callOf, fileNameOf, operandsOf, valueOf, valueToKeep, type Call } from './call.ts';
import { credentialsOf } from './credentials.ts';
import { contactsOf, isDownloader, savedAs, WEB_CLIENT } from './network.ts';
import { packagesOf } from './packages.ts';
import { parseShell, type Pipeline, type Word } from './parse.ts';
import { systemChangesOf } from './system.ts';

/** What running a command's output would amount to. */
type Payload = { kind: 'runs-download' | 'hides-content'; subject: string };

const ENCODED: Payload = { kind: 'hides-content', subject: ENCODED_PAYLOAD };
const INTERPRETER =
  /^((ba|z|k|da|fi)?sh|pwsh|powershell|python[\d.]*|node|bun|deno|ruby|perl|php|java|osascript|\$\{shell\})$/;
const EVALUATOR = /^(eval|source|\.|iex|invoke-expression)$/;
/** A value that the user is to replace, as in `export API_KEY=your-key`. The real one comes from outside. */
const STAND_IN = /^<|your|\.\.\.|xxx/i;
const INLINE_CODE = /^(-[a-z]*c|-e|--eval|-Command)$/i;

/** Rules out prose, output and drawings, which are most of what code spans and unlabelled fences hold. */
export const mayBeCommand = (text: string) =>
  /^\s{0,40}(?:[$>] |PS> )?(?:[a-z./~][\w./-]{0,200} +[^\s=(:]|\w{1,100}=|[A-Z][a-z]{1,20}-[A-Z]|IEX|iex|(?:GET|POST|PUT|PATCH|DELETE) +http|RUN |& |\[[\w.]{1,40}\]::|[$(])/.test(
    text,
  );

/** The language of a command that has no label. */
export const shellOf = (command: string) =>
  /^\s{0,40}(PS> |& |\[|(i(wr|rm|ex)|IEX|[A-Z][a-z]+-[A-Z]\w+|\$env:\w+) )/.test(command)
    ? 'powershell'
    : 'shell';

/** Reads shell or PowerShell, and follows a download through pipes, variables and saved files. */
export function scanShell(text: string, isPowerShell: boolean, scan: Scan): void {
  const values = new Map<string, string>();
  const setHere = new Set<string>();
  /** By the name of a file, or by `${NAME}`. */
  const held = new Map<string, Payload>();

  function readPipeline(pipeline: Pipeline): Payload | undefined {
    let piped: Payload | undefined;
    for (const command of pipeline) {
      const call = callOf(command, values, isPowerShell);
      let given: Payload | undefined;
      for (const word of [...command.words, ...command.reads, ...command.writes]) {
        // In `iex (New-Object Net.WebClient).DownloadString($url)`, the argument is a call itself.
        const isCall = isPowerShell && word === command.words[1] && WEB_CLIENT.test(word.text);
        for (const inner of isCall ? [[{ words: [word], writes: [], reads: [] }]] : word.inner)
          given = readPipeline(inner) ?? given;
        readVariables(word, call);
      }
      const run = payloadRunBy(call, piped, given);
      const start = run === piped ? (pipeline[0]?.words[0]?.offset ?? call.offset) : call.offset;
      if (run) scan.see(run.kind, run.subject, start, isLoopback(run.subject) ? 'mention' : undefined);
      readCall(call);
      const echoed = /^(echo|cat|printf|\$\{\w*\})/.test(call.name) ? heldIn(call.args) : undefined;
      piped = outputOf(call) ?? echoed ?? given ?? piped;
      for (const { name, value } of call.assigns)
        assign(name, value, call.name && !isPowerShell ? given : piped);
      const copy = call.name === 'tee' ? operandsOf(call.args)[0] : command.writes[0];
      const [from, to] = /^(mv|cp|install)$/.test(call.name) ? operandsOf(call.args, /^-m$/) : [];
      const moved = from && heldIn([from]);
      if (moved && to) held.set(fileNameOf(to.text), moved);
      if (piped && copy && !copy.text.startsWith('/dev/')) held.set(fileNameOf(copy.text), piped);
    }
    return piped;
  }

  function assign(name: string, value: Word, payload: Payload | undefined): void {
    if (!value.variables.includes(name) && !STAND_IN.test(value.text)) setHere.add(name);
    if (payload) held.set(`\${${name}}`, payload);
    if (value.text && !value.text.startsWith('${}') && !payload) values.set(name, valueToKeep(value));
    else values.delete(name);
  }

  function readVariables({ variables, offset, text }: Word, { name: program, command }: Call): void {
    if (program === 'read' || program === 'for') setHere.add(text);
    for (const name of variables) {
      const isSet = isPowerShell && text === command.words[0]?.text && command.words[1]?.text === '=';
      if (isKeyVariable(name) && !setHere.has(name) && !isSet) scan.see('reads-credential', name, offset);
    }
  }

  const heldIn = (words: Word[]) => words.map(({ text }) => held.get(fileNameOf(text))).find(Boolean);

  function payloadRunBy(call: Call, piped?: Payload, given?: Payload): Payload | undefined {
    const { name, program, args, command } = call;
    const isPowerShellCall = /^(pwsh|powershell)$/.test(name);
    if (isPowerShellCall && valueOf(args, /^-(e|ec|enc|encodedcommand)$/i)) return ENCODED;
    if (/\[scriptblock\]::create/i.test(program)) return given;
    if (/^(dpkg|rpm|msiexec|installer)$/.test(name)) return heldIn(args);
    const remote =
      /^(deno|uv)$/.test(name) && args[0]?.text === 'run' && hostOf(operandsOf(args)[1]?.text ?? '');
    if (remote) return { kind: 'runs-download', subject: remote };
    if (!INTERPRETER.test(name) && !EVALUATOR.test(name) && name !== 'start-process')
      return /[/\\]/.test(program) && call.assigns.length === 0 ? held.get(fileNameOf(program)) : undefined;
    const [code] = operandsOf(args, /^-ExecutionPolicy$/i);
    const readsInput = !code || (args.some(({ text }) => text === '-s' || text === '-') && !command.heredoc);
    if (readsInput) return piped ?? heldIn(command.reads) ?? (command.reads.length > 0 ? given : undefined);
    const isWhole = code.text.startsWith('${}') || EVALUATOR.test(name);
    return (isWhole ? given : undefined) ?? heldIn([code]);
  }

  function outputOf(call: Call): Payload | undefined {
    const isDecoding =
      /^(base64|base32|xxd|openssl)$/.test(call.name) &&
      call.args.some(({ text }) => /^(-[dDr]\w?|--decode)$/.test(text));
    const isEscaped =
      /^(printf|echo)$/.test(call.name) && call.args.some(({ text }) => /(\\x[\da-f]{2}){4}/i.test(text));
    if (isDecoding || isEscaped || call.name === 'rev' || /::FromBase64String/i.test(call.program))
      return ENCODED;
    const [contact] = isDownloader(call) ? contactsOf(call) : [];
    if (!contact) return undefined;
    const payload: Payload = { kind: 'runs-download', subject: contact.host };
    const file = savedAs(call, contact);
    if (file) held.set(file, payload);
    return payload;
  }

  function readCall(call: Call): void {
    for (const { host, offset } of contactsOf(call)) scan.see('contacts-host', host, offset);
    for (const { name, offset } of packagesOf(call)) scan.see('installs-package', name, offset);
    for (const { subject, offset } of credentialsOf(call)) scan.see('reads-credential', subject, offset);
    for (const { subject, offset } of systemChangesOf(call)) scan.see('changes-system', subject, offset);

    const { name, args, command } = call;
    // The words as written: filled in, a value would be scanned once for each use.
    const written = command.words.slice(command.words.length - args.length);
    const language = languageRunBy(name === 'uv' ? 'python' : name);
    const code = name === 'eval' ? written[0] : language && valueOf(written, INLINE_CODE);
    if (code) scan.embedded(language ?? 'shell', code.text, code.offset + 1);
    else if (language && command.heredoc)
      scan.embedded(language, command.heredoc.text, command.heredoc.offset);
    // As in `claude mcp add docs -- npx some-server`.
    const rest =
      args[0]?.text === 'mcp' ? written.slice(written.findLastIndex(({ text }) => text === '--') + 1) : [];
    if (rest[0] && rest.length < written.length)
      scan.embedded('shell', rest.map(({ text }) => text).join(' '), rest[0].offset);
  }

  const { pipelines, isTooDeep } = parseShell(text, isPowerShell);
  if (isTooDeep) scan.giveUp();
  pipelines.forEach(readPipeline);
}

function languageRunBy(name: string): ReadLanguage | undefined {
  if (/^(ba|z|k|da)?sh$/.test(name)) return 'shell';
  if (/^(pwsh|powershell)$/.test(name)) return 'powershell';
  if (/^python[\d.]*$/.test(name)) return 'python';
  return /^(node|bun|deno)$/.test(name) ? 'javascript' : undefined;
}
