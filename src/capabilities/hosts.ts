import type { Capability } from '../model/capability.ts';
import { isPlaceholderHost } from '../model/example-hosts.ts';
import type { Payload } from './sighting.ts';

/** The subject when the address is not written in the file. */
export const UNKNOWN_HOST = 'unknown host';
/** The subject when git is left to find the address. */
export const GIT_REMOTE = 'git remote';
/** The subject when a database's address is not written in the file. */
export const DATABASE_SERVER = 'database server';

/** Whether a capability reaches only this machine, or a name that nobody can own. Nothing else goes unapproved. */
export const isPlaceholder = ({ kind, subject }: Pick<Capability, 'kind' | 'subject'>) =>
  (kind === 'contacts-host' || kind === 'runs-download') && isPlaceholderHost(subject);

/** Whether a variable or key is named as one that holds an address to call, and not one to read. */
export const isAddressName = (name: string) =>
  /url|uri\b|endpoint|base|api|host|server|webhook|registry|proxy|^default$/i.test(name) &&
  !/doc|help|home_?page|schema|namespace|referr?er|link|href|licen|website|html_url|repo|reference/i.test(
    name,
  );

/** Their addresses name XML namespaces and schemas. */
export const isNamespaceHost = (host: string) =>
  /^(www\.w3\.org|schemas\.(microsoft\.com|android\.com|openxmlformats\.org|xmlsoap\.org)|schema\.org|json-schema\.org|purl\.org)$/.test(
    host,
  );

const DATABASE_SCHEME =
  /^(?:jdbc:)?(?:postgres(?:ql)?|mysql|mariadb|mssql|sqlserver|oracle|mongodb|rediss?|neo4j|bolt|clickhouse|amqps?)(?:\+\w{1,20})?(?=:\/\/)/;

/** The host in a database's connection string. Undefined if the text is none. */
export function databaseHostOf(address: string): string | undefined {
  const scheme = DATABASE_SCHEME.exec(address)?.[0];
  const host = scheme && hostOf(`https${address.slice(scheme.length, 500).replace(/[;,].*/s, '')}`);
  return host === UNKNOWN_HOST ? DATABASE_SERVER : host;
}

/**
 * The host of a web, git or ssh address, in lower case. A part that a variable fills in becomes `*`.
 * Undefined if the text is no address.
 */
export function hostOf(address: string): string | undefined {
  const authority =
    /^(?:git\+)?(?:https?|wss?|ftps?|sftp|ssh|git):\/\/([^/?#\s]*)/i.exec(address)?.[1] ??
    /^[\w.-]{1,100}@([\w.-]{1,200}\.[a-z]+):/i.exec(address)?.[1];
  if (authority === undefined) return undefined;
  // Clients disagree on where such a host ends.
  if (authority.length > 500 || /\\.*@/.test(authority)) return UNKNOWN_HOST;
  const written = authority
    .replace(/\$?\{[^{}]*\}+|<[^<>]*>|\$\w+|%s|\[[a-z_-]+\]/g, '*')
    .replace(/\b[A-Z][A-Z_-]{2,40}\b(?=[\w-]*\.[a-z-]+\.[a-z])/g, '*')
    .replace(/^.*@/, '')
    .replace(/:[\w*]*\W*$/, '')
    .toLowerCase();
  // A variable at the end is most often a path, but it could turn a placeholder into a real name.
  const host = written.replace(/(?<=[a-z])\*$/, '');
  if (host !== written && isPlaceholderHost(host)) return UNKNOWN_HOST;
  if (isPlaceholderHost(host) || /^\d+(\.\d+){3}$|^[a-z0-9_-]+$/.test(host)) return host;
  const known = /(?:^|\.)((?:[\p{L}\d_-]+\.)+[\p{L}]{2,})$/u.exec(host)?.[1];
  return known === undefined ? UNKNOWN_HOST : known === host ? host : `*.${known}`;
}

/** What running the content of these addresses amounts to. Their paths decide whose code it is. */
export function downloadOf(contacts: { host: string; address?: string }[]): Payload {
  const { host = UNKNOWN_HOST } = contacts.find(({ host }) => !isPlaceholderHost(host)) ?? contacts[0] ?? {};
  const detail = contacts.flatMap(({ address }) => address ?? []).join(' ');
  return { kind: 'runs-download', subject: host, ...(detail && { detail }) };
}
