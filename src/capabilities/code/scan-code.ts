import { CALL_WORDS, clientOfCall } from '../client-lookup.ts';
import { ENCODED } from '../hiding.ts';
import {
  DATABASE_SERVER,
  databaseHostOf,
  downloadOf,
  hostOf,
  isAddressName,
  isNamespaceHost,
  UNKNOWN_HOST,
} from '../hosts.ts';
import {
  credentialFile,
  homeRelative,
  isKeyVariable,
  isOutsideProject,
  isSystemFile,
  mayBeSensitive,
} from '../sensitive.ts';
import { fileNameOf } from '../shell/call.ts';
import { UNKNOWN_PROGRAM } from '../shell/programs.ts';
import type { Scan } from '../sighting.ts';
import { evaluate } from './evaluate.ts';
import { plainResultOf } from './plain-calls.ts';
import { parseCode, type CodeLanguage } from './syntax.ts';
import { eitherOf, payloadIn, textOf, type Invocation, type Value } from './value.ts';

/** Parsing is most of the cost, and code with none of these words can show nothing. */
const MAY_ACT = new RegExp(
  String.raw`["'\x60]\w{2,20}://(?!www\.w3\.org/)|api_?[kK]ey|(?:access|auth|api)_?[tT]oken|get(?:All)?Cookies|\b(?:${[...new Set(CALL_WORDS)].join('|')})(?:\.\w|[(/'"\x60),;]| as | import|\n)`,
);
const ENVIRONMENT = /^(os\.environb?|(process|Bun|Deno|import\.meta)\.env|env|environ)$/;
const INTERPRETERS = new Map([
  ['sys.executable', 'python'],
  ['process.execPath', 'node'],
]);
const REQUEST = /\.(get|post|put|patch|delete|head|request|stream|fetch|url(open|retrieve))$/;
/** Any function with such a name calls the address that it is given. */
const CALLS_ADDRESS =
  /(get|post|put|patch|delete|request|fetch|download|upload|open|connect|client|session|navigate|load|read|send|import|clone|api)[^.]*$/i;
const SHOWS =
  /^(print|console|logging|re)\b|(Error|Exception|\.(info|warn\w*|error|debug|starts_?[wW]ith|includes|replace))$/;

/** Reads Python or JavaScript. Comments, and text that is only printed, show nothing. */
export function scanCode(source: string, language: CodeLanguage, scan: Scan): void {
  if (!MAY_ACT.test(source) && !mayBeSensitive(source)) return;
  const parsed = parseCode(source, language);
  if (!parsed) return scan.giveUp();
  /** The addresses that are kept under a name such as `API_URL`, for a request whose own cannot be told. */
  const kept = new Map<string, number>();
  let blindRequest: number | undefined;

  function hostIn({ text = '' }: Value): string | undefined {
    const host = /^\S+\s+\S|^\w+:\/\/$/.test(text) ? undefined : hostOf(text);
    return host && !isNamespaceHost(host) ? host : undefined;
  }

  function readVariable(key: Value, offset: number): Value {
    for (const { text = '' } of key.choices ?? [key])
      if (isKeyVariable(text)) scan.see('reads-credential', text, offset);
    return /^\w+$/.test(key.text ?? '') ? { text: `\${${key.text}}`, at: offset } : {};
  }

  /** Reports the addresses that a call is given, and gives the first. */
  function seeAddresses({ args, named, offset }: Invocation, isCalled: boolean): Value | undefined {
    const labelled = [...named].flatMap(([key, value]) =>
      isAddressName(key) && key !== 'default' ? value : [],
    );
    const given = [...args.slice(0, 2), ...labelled]
      .flatMap((value) => value.choices ?? value.address ?? value)
      .filter(hostIn);
    for (const value of given)
      scan.see(
        'contacts-host',
        hostIn(value) ?? '',
        value.at ?? offset,
        isCalled ? undefined : { context: 'mention' },
      );
    return given[0];
  }

  function request(invocation: Invocation): Value {
    const { name, receiver, args, offset } = invocation;
    const address = seeAddresses(invocation, true) ?? receiver.address;
    // A path alone goes to the page's own server.
    if (!address && !/^\.?\//.test(args[0]?.text ?? '')) blindRequest ??= offset;
    const payload = downloadOf([{ host: hostIn(address ?? {}) ?? UNKNOWN_HOST, address: address?.text }]);
    if (name.endsWith('urlretrieve') && args[1]) write(args[1], { payload }, offset);
    return { payload };
  }

  function connect(invocation: Invocation, unnamed: string): void {
    const { args, named, offset } = invocation;
    const given = named.get('host') ?? args[0]?.items?.[0] ?? args[0] ?? [...named.values()][0];
    const text = given?.text ?? '';
    // With no arguments, or with a file, a database is on this machine.
    if (!given || /^(sqlite|duckdb|:memory:)/.test(text)) return;
    const host =
      databaseHostOf(text) ??
      hostOf(text) ??
      (/^[\w.-]+$/.test(text) ? hostOf(`https://${text}`) : undefined);
    scan.see('contacts-host', host ?? unnamed, offset);
  }

  function start({ name, args: [first = {}, ...rest], named, offset }: Invocation): void {
    const command = first.items ?? (named.get('args') ?? first).items;
    const isList =
      command !== undefined || rest[0]?.items !== undefined || /_exec$|(spawn|File)(Sync)?$/.test(name);
    const words = command ?? [
      first,
      ...(rest[0]?.items ?? rest.filter(({ fields, definition }) => !fields && !definition)),
    ];
    const [program = {}] = words;
    const payload =
      program.payload ?? (words.some(({ text }) => text === '-c') ? payloadIn(words) : undefined);
    if (payload) return scan.see(payload.kind, payload.subject, offset, { detail: payload.detail });
    if (program.text === undefined || /^\$\{\w*\}$/.test(program.text))
      return scan.see('runs-command', UNKNOWN_PROGRAM, offset);
    const quoted = words.map((word) => `'${textOf(word).replaceAll("'", `'"'"'`)}'`);
    scan.embedded('shell', isList ? quoted.join(' ') : program.text, program.at ?? offset, true);
  }

  function read(path: Value, offset: number): void {
    const file = credentialFile(path.text ?? '');
    if (file) scan.see('reads-credential', file, offset);
  }

  function write(path: Value, content: Value, offset: number): void {
    const file = homeRelative(textOf(path));
    if (content.payload) scan.held.set(fileNameOf(file), content.payload);
    if (isSystemFile(file)) scan.see('changes-system', file, offset);
  }

  function call(invocation: Invocation): Value {
    const { name, receiver, args, named, offset } = invocation;
    const [first = {}, second = {}] = args;
    const readsEnvironment = ENVIRONMENT.test(receiver.origin ?? '')
      ? /\.(get|pop)$/.test(name)
      : /env(_?var)?$/i.test(name);
    if (readsEnvironment && /^\w+$/.test(first.text ?? ''))
      return eitherOf([readVariable(first, offset), second]);
    const plain = plainResultOf(invocation);
    if (plain) return plain;
    const client = clientOfCall(name);
    // A method of a path or an open file acts on what it is called on.
    const isOnPath = /\.(open|unlink|write|(read|write)_\w+)$/.test(name) && !/^(io|os|fs|Bun)\./.test(name);
    const [path, content] = isOnPath ? [receiver, first] : [first, second];
    const payload = payloadIn([receiver, ...args]);
    switch (client?.does) {
      case 'downloads':
        if (client.isExact || REQUEST.test(name)) return request(invocation);
        return { origin: name, address: seeAddresses(invocation, true) ?? receiver.address };
      case 'contacts':
        if (!seeAddresses(invocation, true)) scan.see('contacts-host', client.subject ?? '', offset);
        return {};
      case 'connects':
      case 'queries-database':
        connect(invocation, client.does === 'connects' ? UNKNOWN_HOST : DATABASE_SERVER);
        return {};
      case 'gives-credential':
        scan.see('reads-credential', credentialFile(first.text ?? '') ?? client.subject ?? name, offset);
        return {};
      case 'starts-program':
        start(invocation);
        return {};
      case 'evaluates':
        if (payload) scan.see(payload.kind, payload.subject, offset, { detail: payload.detail });
        else if (first.text)
          scan.embedded(
            name === 'exec' && language === 'javascript' ? 'shell' : language,
            first.text,
            offset,
            true,
          );
        return {};
      case 'decodes':
        return { payload: payload ?? ENCODED };
      case 'reads':
        if (/^[wax]/.test((named.get('mode') ?? content).text ?? '')) write(path, {}, offset);
        else read(path, offset);
        return name.endsWith('open')
          ? { text: textOf(path), payload: scan.held.get(fileNameOf(textOf(path))) }
          : { payload: scan.held.get(fileNameOf(textOf(path))) };
      case 'writes':
        write(path, content, offset);
        return {};
      case 'copies':
        read(first, offset);
        write(second, {}, offset);
        return {};
      case 'deletes': {
        const file = homeRelative(path.text ?? '');
        if (isOutsideProject(file)) scan.see('changes-system', `rm ${file}`, offset);
        return {};
      }
    }
    if (name === 'Buffer.from' && /^(base64|hex)$/.test(second.text ?? ''))
      return { payload: payload ?? ENCODED };
    if (/^(Network|Storage)\.get(All)?Cookies$/.test(first.text ?? ''))
      scan.see('reads-credential', 'browser cookies', offset);
    if (SHOWS.test(name)) return {};
    const address = seeAddresses(invocation, CALLS_ADDRESS.test(name));
    if (address && name === 'import')
      scan.see('runs-download', hostIn(address) ?? '', offset, { detail: address.text });
    // Whichever service a client belongs to, it sends its key there.
    const isGivenKey =
      /(^|\.)[A-Z]\w+$/.test(name) &&
      [...named.keys()].some((key) => /^(api_?key|(access|auth|api)_?token)$/i.test(key));
    const isSent =
      REQUEST.test(name) &&
      /^(session|client|driver)$/.test(receiver.label ?? '') &&
      /url$/i.test(first.label ?? '');
    if ((isGivenKey || isSent) && !address) blindRequest ??= offset;
    if (address && REQUEST.test(name))
      return { payload: downloadOf([{ host: hostIn(address) ?? '', address: address.text }]) };
    return { payload, address };
  }

  evaluate(source, parsed.top, parsed.functions, {
    call,
    member(object, key, offset) {
      const interpreter = INTERPRETERS.get(`${object.origin}.${key.text}`);
      if (interpreter) return { text: interpreter, at: offset };
      return ENVIRONMENT.test(object.origin ?? '') && /^[A-Z]/.test(key.text ?? '')
        ? readVariable(key, offset)
        : undefined;
    },
    named(name, value) {
      const host = value.text?.includes('://') && isAddressName(name) && hostIn(value);
      if (host && host !== UNKNOWN_HOST && !kept.has(host)) kept.set(host, value.at ?? 0);
    },
  });
  for (const [host, at] of kept)
    scan.see('contacts-host', host, at, blindRequest === undefined ? { context: 'mention' } : undefined);
  if (blindRequest !== undefined && kept.size === 0) scan.see('contacts-host', UNKNOWN_HOST, blindRequest);
}
