const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$|\.localhost$/;
/** RFC 2606 and RFC 5737 keep these for examples. Anyone may own a name that only looks made up. */
const RESERVED =
  /(^|\.)example\.(com|net|org)$|\.(example|test|invalid)$|^(192\.0\.2|198\.51\.100|203\.0\.113)\.\d+$/;

export const isPlaceholderHost = (host: string) => LOOPBACK.test(host) || RESERVED.test(host);
