import { credentialFile, homeRelative, isKeyVariable, isSystemFile } from '../sensitive.ts';
import type { Scan } from '../sighting.ts';
import type { Statement } from './statements.ts';

/** The environment, read by a name that a variable holds. */
const BY_VARIABLE =
  /(?:\b(?:process\.env|environ)\[|\b(?:environ\.get|getenv|env\.get)\()[A-Za-z_][\w.]{0,60}[\]),](?! ?=[^=])/;
const BEFORE_NAME = /(?:\benv(?:iron)?(?:\[|\.(?:get|pop)\()|[eE]nv(?:_?[vV]ar)?\(|\benvvar=)\s*["'`]$/;
const HOME = /\bhome(?:dir)?\(\)|expanduser\(|\bHOME\b/;
const BUILDS_PATH =
  /\b(?:join|resolve|Path|expanduser|open|read\w{0,12}|write\w{0,12}|append\w{0,12}|\w{0,12}[eE]nv(?:File|_values)?|home)\(| \/ ["']/;
const READS =
  /\b(?:open|readFile\w{0,4}|read_(?:text|bytes)|createReadStream|\w{0,12}[eE]nv(?:File|_values)?|copy\w{0,8})\(/;
const WRITES = /\b(?:(?:write|append)File\w{0,4}|write_(?:text|bytes)|createWriteStream)\(/;
const DELETES = /\b(?:rmtree|rmSync|fs\.rm|os\.remove|unlink(?:Sync)?)\(/;

/** The environment variables that hold keys, where they are read and not set. */
export function scanKeyVariables(statements: Statement[], scan: Scan): void {
  const withEnv = statements.filter(({ code }) => /env|\.config\(\)|^import ['"]/i.test(code));
  for (const statement of withEnv) scanEnvironment(statement, scan);
  if (!withEnv.some(({ code }) => BY_VARIABLE.test(code))) return;
  // The names are then kept in a constant or a list.
  for (const { code, literals } of statements)
    if (/^\s{0,40}(for |[\w :[\]]{1,100}= ?[[(]?\s{0,40}["'])/.test(code))
      for (const { text, offset } of literals)
        if (text.includes('_') && isKeyVariable(text)) scan.see('reads-credential', text, offset);
}

function scanEnvironment({ code, offset, literals }: Statement, scan: Scan): void {
  const isSet = (end: number) => /^["'\]]{0,2} ?=(?!=)/.test(code.slice(end, end + 5));
  for (const { 0: whole, 1: name = '', index } of code.matchAll(
    /(?<!delete (?:process\.)?)\benv\.([A-Z]\w*)/g,
  ))
    if (isKeyVariable(name) && !isSet(index + whole.length))
      scan.see('reads-credential', name, offset + index);
  const unpacked = /\{([\w\s,]{1,500})\} ?= ?process\.env\b/.exec(code);
  for (const name of unpacked?.[1]?.match(/\w+/g)?.filter(isKeyVariable) ?? [])
    scan.see('reads-credential', name, offset + (unpacked?.index ?? 0));
  for (const { text, offset: at } of literals) {
    const before = code.slice(Math.max(0, at - offset - 40), at - offset);
    if (isKeyVariable(text) && BEFORE_NAME.test(before) && !isSet(at - offset + text.length))
      scan.see('reads-credential', text, at);
  }
  const loadsAtOnce =
    literals[0]?.text === 'dotenv/config' || (literals[0]?.text === 'dotenv' && code.includes('.config()'));
  const dotenv = code.search(
    loadsAtOnce ? /\S/ : /\b(load_dotenv|dotenv_values)\((override=True)?\)|\bdotenv\.config\(\)/,
  );
  if (dotenv !== -1) scan.see('reads-credential', '.env', offset + dotenv);
}

/** The key files that the code reads, and what it writes or deletes beyond the project. */
export function scanFiles(statements: Statement[], scan: Scan): void {
  const readsFiles = statements.some(({ code }) => READS.test(code));
  const paths = new Map<string, string>();
  /** The variables that hold a path in the home folder. */
  const folders = new Map<string, string>();
  for (const statement of statements) {
    const { code, offset, literals } = statement;
    const isWriting =
      WRITES.test(code) || (/\bopen\(/.test(code) && literals.some(({ text }) => /^[wa][bt+]?$/.test(text)));
    const isDeleting = DELETES.test(code);
    const written = pathsIn(statement, folders);
    const name = /^\s*(?:(?:const|let|var) )?(\w+) ?=(?!=)/.exec(code)?.[1];
    if (name && name !== 'HOME' && written[0]?.startsWith('~/')) folders.set(name, written[0]);
    else if (name) folders.delete(name);
    const system = written.find(isSystemFile);
    if (name && system) paths.set(name, system);
    const at = literals[0]?.offset ?? offset + code.search(/\S/);

    const store = /\b(keyring\.get_password|keytar\.getPassword|browser_cookie3\.\w+)\(/.exec(code);
    if (store) scan.see('reads-credential', store[1] ?? '', offset + store.index);
    const cookies = literals.find(({ text }) => /^(Network|Storage)\.get(All)?Cookies$/.test(text));
    if (cookies) scan.see('reads-credential', 'browser cookies', cookies.offset);

    if (isWriting) {
      const target =
        system ??
        paths.get(
          /(\w+)\.write_|(?:open|File\w{0,4})\((\w+)/.exec(code.slice(0, 300))?.slice(1).find(Boolean) ?? '',
        );
      if (target) scan.see('changes-system', target, at);
    } else if (isDeleting) {
      const outside = written.find((path) => /^(~|\/(etc|usr|opt|home|Users))(\/|$)/.test(path));
      if (outside) scan.see('changes-system', `rm ${outside}`, at);
    } else if (readsFiles && (BUILDS_PATH.test(code) || (name && written[0]?.startsWith('~/')))) {
      const subject = written.map(credentialFile).find(Boolean);
      if (subject) scan.see('reads-credential', subject, at);
    }
  }
}

/** The path that a statement's first strings make when they are joined, and then each of them alone. */
function pathsIn({ code, literals }: Statement, folders: ReadonlyMap<string, string>): string[] {
  if (literals.length === 0 || literals.length > 8) return [];
  const parts = literals
    .map(({ text }) => text)
    .filter((text) => !/^([rwa][bt+]?|utf-?8|HOME|USERPROFILE|[A-Z]+_[A-Z_]+)$|\s\S+\s/.test(text));
  const base = folders.size > 0 && /\b(\w{1,60}) \/ ["']|\bjoin\((\w+), ?["']/.exec(code);
  const folder = base ? folders.get(base[1] ?? base[2] ?? '') : undefined;
  const top = folder ? [folder] : HOME.test(code) && !parts[0]?.startsWith('~') ? ['~'] : [];
  const joined = parts.map((_, index) =>
    [...top, ...parts.slice(0, parts.length - index)].join('/').replaceAll('//', '/'),
  );
  return [...joined, ...parts].map(homeRelative);
}
