import type { Span } from '../model/position.ts';
import { isPlaceholderHost } from './example-hosts.ts';
import { KEY_FORMATS, PRIVATE_KEY, URL_PASSWORD } from './key-formats.ts';

/** The span is the secret part: a key's fixed start lies before it. */
export interface Secret extends Span {
  name: string;
}

/** One pass finds every place where a key may start, which is far quicker than a pass for each format. */
const STARTS = new RegExp(
  // Most addresses hold no password, and this tells so before any format is tried.
  KEY_FORMATS.map(({ name, start }) => (name === URL_PASSWORD ? `${start}(?=[\\w.%-]{1,100}:)` : start)).join(
    '|',
  ),
  'g',
);
const FORMATS = KEY_FORMATS.map(({ name, start, rest }) => ({
  name,
  pattern: new RegExp(`${start}(${rest})${name === PRIVATE_KEY ? '' : '(?![A-Za-z0-9])'}`, 'dy'),
}));
const PLACEHOLDER =
  /example|sample|placeholder|your|dummy|fake|redacted|change_?me|xxxxx|00000000|12345678|abcdefg/i;
const MADE_UP_HOST =
  /(^|[.-])(your|my(-|app|site|api|domain|company|org|server|service|project|host)|example\b)|(^|\.)(target|site|domain|company|contoso|acme|foo|host|server)\.[a-z]+$|\.(local|internal)$/;
const PLAIN_PASSWORD = /pass|secret|token|admin|test|^\W|[$<>{}*[\]]|\.\.\./i;

/** The real-looking keys in a text, in order. Placeholders do not count. */
export function findSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  STARTS.lastIndex = 0;
  for (let start = STARTS.exec(text); start; start = STARTS.exec(text)) {
    // A key may follow an escape, as in `\nghp_…` or `%3Dghp_…`, but it is never the end of a word.
    const isInWord = /(?<!\\|%\w)[A-Za-z0-9]$/.test(text.slice(Math.max(0, start.index - 3), start.index));
    const secret = isInWord ? undefined : secretAt(text, start.index);
    if (!secret) continue;
    secrets.push(secret);
    STARTS.lastIndex = secret.end;
  }
  return secrets;
}

/** The text with each key starred out, but for its fixed start. Lines and columns stay where they were. */
export function maskSecrets(text: string, secrets = findSecrets(text)): string {
  let [masked, from] = ['', 0];
  for (const { start, end } of secrets) {
    masked += text.slice(from, start) + text.slice(start, end).replace(/\S/g, '*');
    from = end;
  }
  return masked + text.slice(from);
}

function secretAt(text: string, offset: number): Secret | undefined {
  for (const { name, pattern } of FORMATS) {
    pattern.lastIndex = offset;
    const { 1: whole, 2: part } = pattern.exec(text)?.indices ?? [];
    const [start, end] = part ?? whole ?? [];
    if (start === undefined || end === undefined) continue;
    const value = text.slice(start, end);
    const isReal =
      name === URL_PASSWORD ? isRealPassword(value, text.slice(end + 1, end + 200)) : isRealKey(name, value);
    if (isReal) return { name, start, end };
  }
  return undefined;
}

function isRealKey(name: string, value: string): boolean {
  // A long random text can spell a short word by chance.
  if (name === PRIVATE_KEY) return new Set(value).size > 16;
  const isWords = /^[a-z_-]+$/.test(value) || (value.length > 16 && /^[A-Z_-]+$/.test(value));
  const isPlaceholder = PLACEHOLDER.test(value) || PLACEHOLDER.test(value.replace(/\d/g, ''));
  return !isWords && !isPlaceholder && new Set(value).size >= 8;
}

function isRealPassword(value: string, after: string): boolean {
  const host = /^[\w.-]*/.exec(after)?.[0].toLowerCase() ?? '';
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value);
  const isReachable = host.includes('.') && !isPlaceholderHost(host) && !MADE_UP_HOST.test(host);
  return isMixed && !PLAIN_PASSWORD.test(value) && !PLACEHOLDER.test(value) && isReachable;
}
