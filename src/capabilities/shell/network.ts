import { GIT_REMOTE, hostOf, UNKNOWN_HOST } from '../hosts.ts';
import { fileNameOf, isFilledIn, operandsOf, valueOf, type Call } from './call.ts';
import { databaseOf, isDatabaseClient } from './databases.ts';
import { serviceOf } from './services.ts';

export interface Contact {
  host: string;
  offset: number;
  address?: string;
}

const DOWNLOADER = /^(curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod|start-bitstransfer|aria2c)$/;
export const WEB_CLIENT =
  /\.(Download(String|File|Data)|Upload(String|File)|(Get|GetString|Post|Put)Async)\$/i;
const WITH_VALUE =
  /^(-[A-Za-z]*[HdoXuAeFTwbcm]|--(header|data[\w-]*|json|output[\w-]*|request|user[\w-]*|referer|form|upload-file|write-out|cookie[\w-]*|[\w-]*time(out)?|retry[\w-]*|proto)|-(Headers|Body|OutFile|Method|ContentType|TimeoutSec))$/;
const ADDRESS_OPTION =
  /^--((api|base|rpc|server|(extra-)?index)-url|url|uri|endpoint|server|host|registry|git|from|remote|repo|source|target-url|site-url)$/;
const TAKES_ADDRESS = /^(pip3?|pipx|uvx?|npx|bunx|deno|certutil|bitsadmin|msiexec)$|\.(sh|py|[cm]?js|ps1)$/;
const CALLING_VERB =
  /^(install|add|clone|download|fetch|goto|navigate|open|connect|crawl|scrape|screenshot|codegen|pull|push)$|^[^:]*\.(sh|py|[cm]?[jt]s)$/;
const TAKES_PAGE =
  /^(https?|xh|websocat|wscat|lighthouse|pa11y|axe|yt-dlp|youtube-dl|grpcurl|lynx|w3m|ab|wrk|hey|autocannon|web_?fetch)$|_navigate(_page)?$/;
const OPENS_PAGE = /^(goto|navigate|open|fetch|download|crawl|scrape)$/;
const UNNAMED_ADDRESS = /^(\$?\{|<)[\w-]{0,40}url[>}]/i;
const GIT_ONLINE =
  /^((clone|fetch|pull|push|ls-remote) |(submodule (add|update)|remote (update|prune|show)|(lfs|subtree) (pull|push|fetch))$)/;
const BARE_HOST =
  /^(?:[\w.${}-]{1,100}@)?((?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,20}|localhost|\d{1,3}(?:\.\d{1,3}){3})(?:[:/]|$)/i;

export const isDownloader = ({ name, program }: Call) => DOWNLOADER.test(name) || WEB_CLIENT.test(program);

/** The hosts that a command calls. */
export function contactsOf(call: Call): Contact[] {
  const { name, args, offset } = call;
  if (isDownloader(call)) return downloadContacts(call);
  const service = serviceOf(call);
  if (service)
    return [{ host: service, offset }, ...addressesIn(args.filter((_, at) => args[at - 1]?.text === '-f'))];
  if (name === 'git') return gitContacts(call);
  if (isDatabaseClient(call)) return [databaseOf(call) ?? []].flat();
  if (TAKES_PAGE.test(name)) return [...addressesIn(args), ...unnamedAddressesIn(args)];
  // A request as a manual writes it, and any cmdlet that is given an address to call.
  if (/^(GET|POST|PUT|PATCH|DELETE)$/.test(call.program)) return addressesIn(args.slice(0, 1));
  const uri = valueOf(args, /^-Uri$/i);
  if (uri) return addressesIn([uri]);
  const given = givenAddresses(call);
  if (given.length > 0) return given;
  if (
    /^(ssh|sftp|nc|ncat|netcat|telnet|ftp|ping|dig|nslookup|whois|traceroute|mtr|nmap|ssh-copy-id|ssh-keyscan|test-netconnection)$/.test(
      name,
    )
  ) {
    const target = operandsOf(args, /^-[iFoLRJpcw]$/).slice(0, 1);
    const isUnnamed = /^(\S+@)?[$<{]/.test(target[0]?.text ?? '');
    const named = bareHostsIn(
      target.map((word) => ({ ...word, text: word.text.replace(/^\$\{\w*\}\./, '') })),
    );
    return named.length === 0 && isUnnamed && /^(ssh|sftp)$/.test(name)
      ? [{ host: UNKNOWN_HOST, offset }]
      : named;
  }
  if (/^(scp|rsync)$/.test(name)) {
    const remote = args.filter(({ text }) => text.includes(':'));
    const named = bareHostsIn(remote);
    const isUnnamed = named.length === 0 && remote.some(({ text }) => /^[^/:]{0,100}[}>]:/.test(text));
    return isUnnamed ? [{ host: UNKNOWN_HOST, offset }] : named;
  }
  if (name === 'openssl') return bareHostsIn([valueOf(args, /^-connect$/) ?? []].flat());
  return [...call.command.writes, ...call.command.reads].flatMap(({ text }) => {
    const host = /^\/dev\/(?:tcp|udp)\/([\w.-]+)/.exec(text)?.[1];
    return host ? { host, offset } : [];
  });
}

function gitContacts({ args, offset }: Call): Contact[] {
  const [first, second] = operandsOf(args, /^-[Cc]$/);
  if (!GIT_ONLINE.test(`${first?.text} ${second?.text}`)) return [];
  const named = addressesIn(args);
  return named.length > 0 ? named : [{ host: GIT_REMOTE, offset }];
}

/** A word such as `<url>` or `$PAGE_URL`. */
const unnamedAddressesIn = (words: Call['args']): Contact[] =>
  words
    .filter(({ text }) => UNNAMED_ADDRESS.test(text))
    .map(({ offset }) => ({ host: UNKNOWN_HOST, offset }));

/** The addresses that any program is told to call, by an option, a subcommand or being a script's argument. */
function givenAddresses({ name, args }: Call): Contact[] {
  if (/^(echo|printf|write-\w+|grep|rg|sed|export)$/.test(name)) return [];
  if (!args.some(({ text }) => text.includes('://'))) {
    const at = args.slice(0, 3).findIndex(({ text }) => OPENS_PAGE.test(text));
    return at === -1 ? [] : unnamedAddressesIn(args.slice(at + 1, at + 2));
  }
  const takesAny = TAKES_ADDRESS.test(name) || args.slice(0, 2).some(({ text }) => CALLING_VERB.test(text));
  return addressesIn(
    args.filter(({ text }, at) => {
      const option = /^-[\w-]+(?==)/.exec(text)?.[0] ?? args[at - 1]?.text ?? '';
      return ADDRESS_OPTION.test(option) || text.startsWith('git+') || (takesAny && !/^--/.test(option));
    }),
  );
}

/** The name of the file that a download is saved as. */
export function savedAs({ name, args, command, inner }: Call, { address = '' }: Contact): string | undefined {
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
    (named ?? command.writes[0])?.text ?? joined ?? second ?? (keepsName ? address.split('?')[0] : undefined);
  return path && path !== '/dev/null' && path !== '-' ? fileNameOf(path) : undefined;
}

function downloadContacts({ name, args, offset, inner }: Call): Contact[] {
  if (!DOWNLOADER.test(name)) {
    return addressesIn(inner.map((word) => ({ ...word, text: word.text.replace(/,.*/s, '') })))
      .concat({ host: UNKNOWN_HOST, offset })
      .slice(0, 1);
  }
  const operands = operandsOf(args, WITH_VALUE);
  const written = [addressesIn(operands), addressesIn(args).slice(0, 1), bareHostsIn(operands.slice(0, 1))];
  // PowerShell passes a table of arguments as `@name`.
  const isUnnamed = operands.some(({ text }) => isFilledIn(text) || /^@\w+$/.test(text));
  const found = written.find((contacts, index) => contacts.length > 0 && (index === 0 || !isUnnamed));
  return found ?? (isUnnamed ? [{ host: UNKNOWN_HOST, offset }] : []);
}

function addressesIn(words: Call['args']): Contact[] {
  return words.flatMap(({ text, offset }) => {
    const host = hostOf(text.replace(/^(--[\w-]+=|\{\{)/, ''));
    return host ? { host, offset, address: text } : [];
  });
}

function bareHostsIn(words: Call['args']): Contact[] {
  return words.flatMap(({ text, offset }) => {
    const host = BARE_HOST.exec(text)?.[1]?.toLowerCase();
    return host ? { host, offset, address: text } : [];
  });
}
