import { DATABASE_SERVER, databaseHostOf, hostOf } from '../hosts.ts';
import { isFilledIn, type Call } from './call.ts';

const CLIENT =
  /^(psql|pgcli|pg_(dump(all)?|restore|isready)|pgbench|mysql(dump|admin|sh)?|mariadb|redis-cli|mongo(sh|dump|restore|export|import)?|sqlcmd|invoke-sqlcmd|bcp|sqlplus|cqlsh|cypher-shell|clickhouse-client)$/;
const HOST_OPTION = /^(-[hS]|--host|--uri|-ServerInstance|-ConnectionString)$/;
const CONNECTION_NAME = /^(\$\{|<)[\w-]{0,40}(url|uri|dsn|conn)/i;

export const isDatabaseClient = ({ name }: Call) => CLIENT.test(name);

/** The server that a database's client is given. With none, it calls this machine. */
export function databaseOf({ name, args }: Call): { host: string; offset: number } | undefined {
  for (const [at, { text, offset }] of args.entries()) {
    const joined = /^--(?:host|uri|dbname)=/.exec(text)?.[0];
    const value = text.slice(joined?.length ?? 0);
    const isHost = joined === '--host=' || HOST_OPTION.test(args[at - 1]?.text ?? '');
    const oracle = name === 'sqlplus' ? /@(?:\/\/)?(.+)/.exec(value.slice(1, 300))?.[1] : undefined;
    const server = oracle ?? (isHost ? value.replace(/^tcp:|,\d+$/g, '') : undefined);
    const isUnnamed = CONNECTION_NAME.test(value) || isFilledIn(server);
    const host =
      databaseHostOf(value) ?? (isUnnamed ? DATABASE_SERVER : server && hostOf(`https://${server}`));
    if (host) return { host, offset };
  }
  return undefined;
}
