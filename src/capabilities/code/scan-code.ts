import { ENCODED_PAYLOAD } from '../hiding.ts';
import { UNKNOWN_HOST } from '../hosts.ts';
import { scanPyproject } from '../project/manifests.ts';
import { fileNameOf } from '../shell/call.ts';
import type { Scan } from '../sighting.ts';
import { scanFiles, scanKeyVariables } from './local.ts';
import { REQUEST, scanContacts } from './network.ts';
import { scanServiceClients } from './services.ts';
import { statementsOf, type Statement } from './statements.ts';

/** A regular expression's `.exec()` starts no program. */
const STARTS_PROGRAM =
  /\b(?:subprocess\.\w+|os\.(?:system|popen)|Popen|check_(?:output|call)|create_subprocess_(?:exec|shell)|(?:child_?[pP]rocess|cp|shell)\.(?:exec|spawn)|(?:exec|execFile|spawn|execa)Sync|Bun\.spawn(?:Sync)?|Deno\.Command)\(|(?<![\w.])(?:exec(?:File)?(?:A?[sS]ync)?|execa|spawn(?:Sync)?|_?run(?:_?[cC](?:md|ommand))?)\(|\brequire\(.{15,20}\)\.(?:exec|spawn)\(|\$`/;
const EVALUATES =
  /(?<![\w.])(?:eval|exec|execSync|Function|os\.system|os\.popen|vm\.run\w+|pickle\.loads|marshal\.loads)\(/;
const DECODES = /\b(?:b(?:64|32|85)decode|atob|fromhex|unhexlify|decompress|fromCharCode)\(/;
const SAVES =
  /\burlretrieve\(|\b(?:write(?:File(?:Sync)?|_bytes|_text)?)\(.{0,200}(?:\.(?:content|text|read|arrayBuffer)\b|\bawait\b)/;
const SCRIPT_NAME = /\.(sh|py|[cm]?js|ps1|exe)$/;
const ASSIGNED = /^\s*(?:(?:const|let|var) )?(\w+)(?:: ?\w+)? ?=(?!=)|\bas (\w+):/;

/** Reads Python or JavaScript. Comments, and text that is only printed, show nothing. */
export function scanCode(source: string, isPython: boolean, scan: Scan): void {
  const statements = statementsOf(source, isPython);
  const hosts = scanContacts(statements, scan);
  scanEvaluation(statements, hosts, scan);
  scanFiles(statements, scan);
  scanSavedDownloads(statements, hosts, scan);
  scanKeyVariables(statements, scan);
  const strings = new Map<string, Statement>();
  for (const statement of statements) {
    scanServiceClients(statement, scan);
    scanCommand(statement, strings, scan);
  }
  if (isPython) scanInlineDependencies(source, scan);
}

/** Follows downloaded and decoded text through assignments, to where it is run. */
function scanEvaluation(statements: Statement[], hosts: Map<Statement, string>, scan: Scan): void {
  if (!statements.some(({ code }) => EVALUATES.test(code))) return;
  const [onlyHost = UNKNOWN_HOST] = hosts.size === 1 ? hosts.values() : [];
  const held = new Map<string, string>();
  function payloadIn(statement: Statement, code: string): string | undefined {
    if (REQUEST.test(code)) return hosts.get(statement) ?? onlyHost;
    const inherited = code.match(/(?<![\w.])[A-Za-z_]\w*/g)?.find((name) => held.has(name));
    if (inherited) return held.get(inherited);
    const isBuffer =
      code.includes('Buffer.from(') && statement.literals.some(({ text }) => /^(base64|hex)$/.test(text));
    return isBuffer || DECODES.test(code) ? ENCODED_PAYLOAD : undefined;
  }
  for (const statement of statements) {
    const { code, offset } = statement;
    const at = code.search(/\.then\(eval\)/.test(code) ? /\S/ : EVALUATES);
    const run = at === -1 ? undefined : payloadIn(statement, code.includes('.then(') ? code : code.slice(at));
    if (run) scan.see(run === ENCODED_PAYLOAD ? 'hides-content' : 'runs-download', run, offset + at);
    const assigned = ASSIGNED.exec(code);
    const name = assigned?.[1] ?? assigned?.[2];
    const payload = name && payloadIn(statement, assigned?.[1] ? code.slice(assigned[0].length) : code);
    if (name && payload) held.set(name, payload);
    else if (name) held.delete(name);
  }
}

/** A download that is saved, where a later statement starts a program and names the same file or variable. */
function scanSavedDownloads(statements: Statement[], hosts: Map<Statement, string>, scan: Scan): void {
  if (!statements.some(({ code }) => REQUEST.test(code))) return;
  const saved = new Map<string, string>();
  let host = UNKNOWN_HOST;
  for (const statement of statements) {
    const { code, offset, literals } = statement;
    host = hosts.get(statement) ?? host;
    const scripts = literals
      .map(({ text }) => fileNameOf(text.slice(-200)).replace(/^.* /, ''))
      .filter((name) => SCRIPT_NAME.test(name));
    const start = code.search(STARTS_PROGRAM);
    if (start !== -1) {
      const isRun =
        /^((ba|z)?sh|python3?|node|pwsh|powershell)\b|^[./]/.test(literals[0]?.text ?? '/') ||
        code.includes('sys.executable');
      const from =
        isRun && [...scripts, ...(code.match(/\w+/g) ?? [])].map((name) => saved.get(name)).find(Boolean);
      if (from) scan.see('runs-download', from, offset + start);
    } else if (SAVES.test(code) && (hosts.size > 0 || REQUEST.test(code))) {
      const variable = /urlretrieve\([^,]{0,300}, ?(\w+)/.exec(code)?.[1];
      for (const name of variable ? [variable] : scripts) saved.set(name, host);
    }
  }
}

/** The strings of a call that starts a program, or of a list named as a command, are read as a command line. */
function scanCommand(statement: Statement, strings: Map<string, Statement>, scan: Scan): void {
  const { code } = statement;
  const name = /^\s*(?:(?:const|let|var) )?(\w+) ?= ?(?:\[|f?["'`])/.exec(code)?.[1];
  if (name && /^\w{0,30}(cmd|command)$/i.test(name) && /= ?\[/.test(code))
    return scanCommandLine(statement, code.indexOf('['), scan);
  if (name) strings.set(name, statement);
  const call = STARTS_PROGRAM.exec(code);
  if (!call) return;
  const given = /^(\w+)[,)]/.exec(code.slice(call.index + call[0].length))?.[1] ?? '';
  const earlier = strings.get(given);
  // Each is read once, however often it is run.
  strings.delete(given);
  if (earlier) scanCommandLine(earlier, 0, scan);
  else scanCommandLine(statement, call.index + call[0].length - 1, scan);
}

function scanCommandLine({ code, offset, literals }: Statement, start: number, scan: Scan): void {
  const [first, ...rest] = literals.filter((literal) => literal.offset > offset + start);
  if (!first) return;
  // What follows the list of arguments is options, such as an encoding.
  const listEnd = /\]|\{/.exec(
    code.slice(first.offset - offset).replace(/\$?\{[^{}\s]*\}/g, (part) => ' '.repeat(part.length)),
  );
  const isList = !first.text.includes(' ') && listEnd?.[0] === ']';
  const words = isList ? rest.filter((literal) => literal.offset < first.offset + listEnd.index) : [];
  // An argument that is no string, as in `["gh", "api", path]` or `spawn('gh', args)`, becomes a variable.
  const last = words.at(-1) ?? first;
  const after = last.offset - offset + last.text.length + 1;
  const hasMore = /^(,\s{0,80}[*.[]{0,4}[A-Za-z_][\w.]{0,60}\s?[,)\]]|\] ?\+ ?\w)/.test(
    code.slice(after, after + 160),
  );
  const line = [
    first.text === '-m' ? 'python -m' : first.text,
    ...words.map(({ text }) => `'${text.replaceAll("'", '')}'`),
    hasMore && !first.text.includes(' ') ? '$_' : '',
  ];
  scan.embedded('shell', line.join(' '), first.offset, true);
}

/** `uv run` installs what a script lists in its `# /// script` block (PEP 723). */
function scanInlineDependencies(source: string, scan: Scan): void {
  const start = source.search(/^# \/\/\/ script$/m);
  if (start !== -1) scanPyproject(source.slice(start, start + 4000), scan, start);
}
