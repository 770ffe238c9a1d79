import { isPlaceholderHost } from '../../model/example-hosts.ts';
import { DATABASE_SERVER, databaseHostOf, GIT_REMOTE, hostOf, UNKNOWN_HOST } from '../hosts.ts';
import { argsAfter, fileNameOf, fitOf, isFilledIn, operandsOf, valueOf, type Call } from './call.ts';
import type { Word } from './parse.ts';

export interface Contact {
  host: string;
  offset: number;
  address?: string;
  /** The command is given the address, but may only store or show it. */
  isDoubtful?: boolean;
}

export const WEB_CLIENT =
  /\.(Download(String|File|Data)|Upload(String|File)|(Get|GetString|Post|Put)Async)\$/i;
const WITH_VALUE =
  /^(-[A-Za-z]*[HdoXuAeFTwbcm]|--(header|data[\w-]*|json|output[\w-]*|request|user[\w-]*|referer|form|upload-file|write-out|cookie[\w-]*|config|ca\w+|cert|key|[\w-]*time(out)?|retry[\w-]*|proto)|-(Headers|Body|OutFile|InFile|Method|ContentType|TimeoutSec))$/;
const ADDRESS_OPTION = /^--?([\w-]*ur[li]|endpoint|server|host|registry|git|from|remote|repo|source)$/i;
const CALLING_VERB =
  /^(install|add|run|clone|download|fetch|goto|navigate|open|connect|crawl|scrape|screenshot|codegen|pull|push|apply)$|^[^:]*\.(sh|py|ps1|[cm]?[jt]s)$/;
const BARE_HOST =
  /^(?:[\w.${}-]{1,100}@)?(?:\$\{\w*\}\.)?((?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,20}|localhost|\d{1,3}(?:\.\d{1,3}){3})(?:[:/]|$)/i;
const HOST_OPTION = /^(-[hS]|--host|--uri|-ServerInstance|-ConnectionString)$/;

export const isDownloader = (call: Call) =>
  fitOf(call, 'downloads') !== undefined || WEB_CLIENT.test(call.program);

/** The hosts that a command calls. */
export function contactsOf(call: Call): Contact[] {
  const { name, program, args, offset, command, inner } = call;
  const unknown = [{ host: UNKNOWN_HOST, offset }];
  if (WEB_CLIENT.test(program)) {
    const named = addressesIn(inner.map((word) => ({ ...word, text: word.text.replace(/,.*/s, '') })));
    return named.length > 0 ? named : unknown;
  }
  // These send the request to another machine than its address names.
  if (fitOf(call, 'downloads') && args.some(({ text }) => /^--(resolve|connect-to)\b/.test(text)))
    return [...unknown, ...addressesIn(args)];
  if (fitOf(call, 'downloads'))
    return hostsAmong(
      operandsOf(args, name === 'wget' ? /^-[a-zA-Z]*[OPo]$|^--(header|\w+-(data|file))$/ : WITH_VALUE),
      args,
    );
  const [connecting, service] = [fitOf(call, 'connects'), fitOf(call, 'contacts')?.subject];
  if (connecting)
    return hostsAmong(operandsOf(argsAfter(call, connecting), /^-[iFoLRJpcw]$/).slice(0, 1), args);
  if (fitOf(call, 'queries-database')) return databaseOf(call);
  if (name === 'scp' || name === 'rsync')
    return hostsAmong(
      args.filter(({ text }) => /^[^/:]{2,200}:/.test(text)),
      [],
    );
  if (service === GIT_REMOTE && addressesIn(args).length > 0) return addressesIn(args);
  if (service && !args.some(({ text }) => text === '--help'))
    return [{ host: service, offset }, ...givenAddresses(call)];
  // A request as a manual writes it.
  if (/^(GET|POST|PUT|PATCH|DELETE)$/.test(program)) return addressesIn(args.slice(0, 1));
  const sockets = [...command.writes, ...command.reads].flatMap(({ text }) => {
    const host = /^\/dev\/(?:tcp|udp)\/([\w.-]+)/.exec(text)?.[1];
    return host ? { host, offset } : [];
  });
  return fitOf(call, 'is-ordinary') ? sockets : [...sockets, ...givenAddresses(call)];
}

/** Every address among `args`, and each target that is a bare host or that a variable fills in. */
function hostsAmong(targets: Word[], args: Word[]): Contact[] {
  const addresses = addressesIn(args);
  const others = targets.flatMap(({ text, offset }) => {
    // PowerShell passes a table of arguments as `@name`.
    const isUnnamed = isFilledIn(text.replace(/^[\w.-]+@/, '')) || /^@\w+$/.test(text);
    const host =
      BARE_HOST.exec(text)?.[1]?.toLowerCase() ?? (isUnnamed && !hostOf(text.slice(2)) && UNKNOWN_HOST);
    return host && !hostOf(text) ? { host, offset, address: text } : [];
  });
  // Beside an address that is real, a variable most often holds options.
  const isAddressed = addresses.some(({ host }) => !isPlaceholderHost(host));
  return [...addresses, ...others.filter(({ host }) => !isAddressed || host !== UNKNOWN_HOST)];
}

/** The addresses that any program is given. An option, a subcommand or being a script tells that it calls them. */
function givenAddresses({ name, args, fits }: Call): Contact[] {
  if (!args.some(({ text }) => text.includes('://'))) return [];
  const takesAny =
    fits.some(({ does }) => does === 'installs' || does === 'runs-package') ||
    (name !== 'git' && [{ text: name }, ...args.slice(0, 2)].some(({ text }) => CALLING_VERB.test(text)));
  return args.flatMap((word, at) => {
    const option = /^-[\w-]+(?==)/.exec(word.text)?.[0] ?? args[at - 1]?.text ?? '';
    const isCalled = ADDRESS_OPTION.test(option) || (takesAny && !option.startsWith('--'));
    return addressesIn([word]).map((contact) => ({ ...contact, isDoubtful: !isCalled }));
  });
}

/** The server that a database's client is given. With none, it calls this machine. */
function databaseOf({ name, args }: Call): Contact[] {
  for (const [at, { text, offset }] of args.entries()) {
    const joined = /^--(?:host|uri|dbname)=/.exec(text)?.[0];
    const value = text.slice(joined?.length ?? 0);
    const isHost = joined === '--host=' || HOST_OPTION.test(args[at - 1]?.text ?? '');
    const oracle = name === 'sqlplus' ? /@(?:\/\/)?(.+)/.exec(value.slice(1, 300))?.[1] : undefined;
    const server = oracle ?? (isHost ? value.replace(/^tcp:|,\d+$/g, '') : undefined);
    const isUnnamed = /^(\$\{|<)[\w-]{0,40}(url|uri|dsn|conn)/i.test(value) || isFilledIn(server);
    const host =
      databaseHostOf(value) ?? (isUnnamed ? DATABASE_SERVER : server && hostOf(`https://${server}`));
    if (host) return [{ host, offset }];
  }
  return [];
}

/** The path that a download is saved at. */
export function savedAs({ name, args, inner }: Call, address = ''): string | undefined {
  const joined = args.find(({ text }) => /^--output(-document)?=/.test(text))?.text.replace(/^.*?=/, '');
  const second = inner
    .map(({ text }) => text)
    .join('')
    .split(',')[1];
  const named = valueOf(
    args,
    name === 'wget' ? /^(-[a-z]*O|--output-document)$/ : /^(-[A-Za-z]*o|--output|-Out[fF]ile|-Destination)$/,
  );
  const keepsName =
    name === 'wget' || args.some(({ text }) => /^(-[A-Za-z]*O[A-Za-z]*|--remote-name)$/.test(text));
  const path =
    named?.text ?? joined ?? second ?? (keepsName ? fileNameOf(address.split('?')[0] ?? '') : undefined);
  return path === '/dev/null' || path === '-' ? undefined : path;
}

function addressesIn(words: Word[]): Contact[] {
  return words.flatMap(({ text, offset }) => {
    const address = text.replace(/^(--[\w-]+=|\{\{)/, '');
    const host = hostOf(address);
    return host ? { host, offset, address } : [];
  });
}
