import { isLoopback } from '../model/example-hosts.ts';

/** The subject when the address is not written in the file. */
export const UNKNOWN_HOST = 'unknown host';
/** The subject when git is left to find the address. */
export const GIT_REMOTE = 'git remote';
/** The subject when a database's address is not written in the file. */
export const DATABASE_SERVER = 'database server';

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
  const text = address.slice(0, 500);
  const authority =
    /^(?:git\+)?(?:https?|wss?|ftps?|sftp|ssh|git):\/\/([^/?#\s]*)/i.exec(text)?.[1] ??
    /^[\w.-]+@([\w.-]+\.[a-z]+):/i.exec(text)?.[1];
  if (authority === undefined) return undefined;
  const host = authority
    .replace(/\$?\{[^{}]*\}+|<[^<>]*>|\$\w+|%s|\[[a-z_-]+\]/g, '*')
    .replace(/\b[A-Z][A-Z_-]{2,40}\b(?=[\w-]*\.[a-z-]+\.[a-z])/g, '*')
    .replace(/^.*@/, '')
    .replace(/:[\w*]*\W*$/, '')
    .replace(/(?<=[a-z])\*$/, '')
    .toLowerCase();
  if (isLoopback(host) || /^\d+(\.\d+){3}$/.test(host)) return host;
  if (/^[a-z0-9_-]+$/.test(host)) return host;
  const known = /(?:^|\.)((?:[\p{L}\d_-]+\.)+[\p{L}]{2,})$/u.exec(host)?.[1];
  return known === undefined ? UNKNOWN_HOST : known === host ? host : `*.${known}`;
}
