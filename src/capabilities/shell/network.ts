import { GIT_REMOTE, hostOf, UNKNOWN_HOST } from '../hosts.ts';
import { fileNameOf, operandsOf, valueOf, type Call } from './call.ts';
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
const BARE_HOST =
  /^(?:[\w.${}-]{1,100}@)?((?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,20}|localhost|\d{1,3}(?:\.\d{1,3}){3})(?:[:/]|$)/i;

export const isDownloader = ({ name, program }: Call) => DOWNLOADER.test(name) || WEB_CLIENT.test(program);

/** The hosts that a command calls. */
export function contactsOf(call: Call): Contact[] {
  const { name, args, offset } = call;
  const [first] = operandsOf(args, /^-[Cc]$/).map(({ text }) => text);
  if (isDownloader(call)) return downloadContacts(call);
  const service = serviceOf(call);
  if (service) return [{ host: service, offset }];
  if (name === 'git' && /^(clone|fetch|pull|push|ls-remote|submodule)$/.test(first ?? '')) {
    const named = addressesIn(args);
    return named.length > 0 || first === 'submodule' ? named : [{ host: GIT_REMOTE, offset }];
  }
  if (/^(https?|xh|websocat|wscat|lighthouse|yt-dlp|grpcurl)$/.test(name)) return addressesIn(args);
  // A request as a manual writes it, and any cmdlet that is given an address to call.
  if (/^(GET|POST|PUT|PATCH|DELETE)$/.test(call.program)) return addressesIn(args.slice(0, 1));
  const uri = valueOf(args, /^-Uri$/i);
  if (uri) return addressesIn([uri]);
  if (/^(pip3?|pipx|uvx?|npm|npx)$/.test(name))
    return addressesIn(args.filter(({ text }) => first === 'install' || text.startsWith('git+')));
  if (/^(ssh|sftp|nc|ncat|netcat|telnet|ftp)$/.test(name))
    return bareHostsIn(operandsOf(args, /^-[iFoLRJ]$/).slice(0, 1));
  if (/^(scp|rsync)$/.test(name)) return bareHostsIn(args.filter(({ text }) => text.includes(':')));
  return [...call.command.writes, ...call.command.reads].flatMap(({ text }) => {
    const host = /^\/dev\/(?:tcp|udp)\/([\w.-]+)/.exec(text)?.[1];
    return host ? { host, offset } : [];
  });
}

/** The name of the file that a download is saved as. */
export function savedAs({ name, args, command }: Call, { address = '' }: Contact): string | undefined {
  const named = valueOf(
    args,
    name === 'wget' ? /^(-[a-z]*O|--output-document)$/ : /^(-[A-Za-z]*o|--output|-Out[fF]ile|-Destination)$/,
  );
  const keepsName =
    name === 'wget' || args.some(({ text }) => /^(-[A-Za-z]*O[A-Za-z]*|--remote-name)$/.test(text));
  const path = (named ?? command.writes[0])?.text ?? (keepsName ? address.split('?')[0] : undefined);
  return path && path !== '/dev/null' && path !== '-' ? fileNameOf(path) : undefined;
}

function downloadContacts({ name, args, offset, inner }: Call): Contact[] {
  if (!DOWNLOADER.test(name)) {
    return addressesIn(inner).concat({ host: UNKNOWN_HOST, offset }).slice(0, 1);
  }
  const operands = operandsOf(args, WITH_VALUE);
  const written = [addressesIn(operands), addressesIn(args).slice(0, 1), bareHostsIn(operands.slice(0, 1))];
  const isFilledIn = operands.some(({ text }) => /^[$<{]/.test(text));
  const found = written.find((contacts, index) => contacts.length > 0 && (index === 0 || !isFilledIn));
  return found ?? (isFilledIn ? [{ host: UNKNOWN_HOST, offset }] : []);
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
