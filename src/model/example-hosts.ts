const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|host\.docker\.internal)$|\.localhost$/;
const RESERVED = /(^|\.)example(\.[a-z]+)?$|\.(test|invalid|local)$|^(192\.0\.2|198\.51\.100|203\.0\.113)\./;
const MADE_UP =
  /(^|[.-])(your|my(app|site|api|domain|company|org|server|service|project|host))|(^|\.)(my-|example[.-]|(target|site|domain|company|contoso|acme|foo|host|server)\.[a-z]+$)/;

export const isLoopback = (host: string) => LOOPBACK.test(host);

/** Whether a host is this machine, or only stands for one that the reader will name. */
export function isExampleHost(host: string): boolean {
  const name = host.toLowerCase();
  // A subject such as "unknown host" stands for a real one.
  if (host.includes(' ')) return false;
  return !name.includes('.') || isLoopback(name) || RESERVED.test(name) || MADE_UP.test(name);
}
