import { ENCODED_PAYLOAD } from '../hiding.ts';
import { UNKNOWN_HOST } from '../hosts.ts';
import type { Scan } from '../sighting.ts';
import { scanFiles, scanKeyVariables } from './local.ts';
import { REQUEST, scanContacts } from './network.ts';
import { statementsOf, type Statement } from './statements.ts';

/** A regular expression's `.exec()` starts no program. */
const STARTS_PROGRAM =
  /\b(?:subprocess\.\w+|os\.(?:system|popen)|Popen|check_(?:output|call)|(?:child_process|cp)\.exec|Bun\.spawn(?:Sync)?|Deno\.Command)\(|(?<![\w.])(?:exec(?:File)?(?:A?[sS]ync)?|execa|spawn(?:Sync)?|_?run(?:_?[cC](?:md|ommand))?)\(|\$`/;
const EVALUATES =
  /(?<![\w.])(?:eval|exec|execSync|Function|os\.system|vm\.run\w+|pickle\.loads|marshal\.loads)\(/;
const DECODES = /\b(?:b(?:64|32|85)decode|atob|fromhex|unhexlify|decompress|fromCharCode)\(/;
const ASSIGNED = /^\s*(?:(?:const|let|var) )?(\w+)(?:: ?\w+)? ?=(?!=)|\bas (\w+):/;

/** Reads Python or JavaScript. Comments, and text that is only printed, show nothing. */
export function scanCode(source: string, isPython: boolean, scan: Scan): void {
  const statements = statementsOf(source, isPython);
  const hosts = scanContacts(statements, scan);
  scanEvaluation(statements, hosts, scan);
  scanFiles(statements, scan);
  for (const statement of statements) {
    scanKeyVariables(statement, scan);
    scanCommand(statement, scan);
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

/** The strings of a call that starts a program, or of a list named as a command, are read as a command line. */
function scanCommand({ code, offset, literals }: Statement, scan: Scan): void {
  const start = code.search(
    /^\s*(?:(?:const|let) )?\w{0,30}(?:cmd|command) ?= ?\[/i.test(code) ? /\[/ : STARTS_PROGRAM,
  );
  const [first, ...rest] = start === -1 ? [] : literals.filter((literal) => literal.offset > offset + start);
  if (!first) return;
  // What follows the list of arguments is options, such as an encoding.
  const listEnd = /\]|\{/.exec(
    code.slice(first.offset - offset).replace(/\$?\{[^{}\s]*\}/g, (part) => ' '.repeat(part.length)),
  );
  const isList = !first.text.includes(' ') && listEnd?.[0] === ']';
  const words = isList ? rest.filter((literal) => literal.offset < first.offset + listEnd.index) : [];
  const line = [
    first.text === '-m' ? 'python -m' : first.text,
    ...words.map(({ text }) => `'${text.replaceAll("'", '')}'`),
  ];
  scan.embedded('shell', line.join(' '), first.offset, true);
}

/** `uv run` installs what a script lists in its `# /// script` block (PEP 723). */
function scanInlineDependencies(source: string, scan: Scan): void {
  const start = source.search(/^# \/\/\/ script$/m);
  const list =
    start === -1
      ? null
      : /^# dependencies ?= ?\[((?:"[^"\n]*"|[^"\]])*)/dm.exec(source.slice(start, start + 4000));
  const offset = start + (list?.indices?.[1]?.[0] ?? 0);
  for (const match of list?.[1]?.matchAll(/"([\w.-]+)[^"]*"/g) ?? [])
    scan.see('installs-package', match[1] ?? '', offset + match.index);
}
