import { hostOf, UNKNOWN_HOST } from '../hosts.ts';
import type { Scan } from '../sighting.ts';
import type { Literal, Statement } from './statements.ts';

/** Calls that take an address. */
export const REQUEST =
  /(?<![\w.])(?:(?:window\.|globalThis\.)?fetch|axios(?:\.(?:get|post|put|patch|delete|request))?|got|(?:requests|httpx)\.(?:get|post|put|patch|delete|head|request|stream)|https?\.(?:get|request)|(?:urllib\.)?(?:request\.)?url(?:open|retrieve))\(/;
/** Calls that take one if they are given one. */
const MAY_REQUEST =
  /(?:\.(?:get|post|put|patch|delete|request|goto|navigate|connect|send|create_connection|open|stream|sendBeacon)|\b(?:Request|WebSocket|HTTPS?Connection|(?:SMTP|IMAP4)(?:_SSL)?|FTP|EventSource|ky|\w{0,30}(?:Client|Session|OpenAI|[fF]etch\w{0,30}|[dD]ownload\w{0,30}|_get|_post|_request|Json|launchChrome)))\(/;
/** Calls that go online with whatever their variable holds. */
const CONNECTS =
  /\b(?:(?:page\.goto|(?:session|client|driver)\.(?:get|post|put|patch|delete))\(\s{0,80}[\w.]{0,40}(?:url|URL|Url)\b|(?:HTTPS?Connection|SMTP(?:_SSL)?|IMAP4(?:_SSL)?|FTP(?:_TLS)?)\(\s{0,80}\w|(?:SSHClient|YoutubeDL|feedparser\.parse)\()/;
const FIRST_ARGUMENT = new RegExp(`(?:${REQUEST.source}|\\bRequest\\()\\s{0,80}(?:f?["'\`]\\$?\\{)?(\\w+)`);
/** A helper from another file, given an address first. */
const WRAPPER =
  /(?:\b(?:https?|client|session|api)\.\w{1,30}|\b_?(?:fetch|download|http|request|(?:get|post)_?[jJ]son)\w{0,30}|\bimport)\(\s*f?["'`]$/;
const GOES_ONLINE =
  /\b(?:requests|httpx|aiohttp|urllib3|urlopen|axios|WebSocket|playwright|puppeteer|fetch|cdp|OpenAI|socket|smtplib|ftplib|HTTPS?Connection|XMLHttpRequest|sendBeacon|undici|selenium|imaplib|paramiko|yt_dlp|feedparser)\b/;
const PRINTS =
  /^\s*(?:print|console\.|log(?:ger|ging)?\b|raise\b|throw\b|sys\.(?:exit|std)|assert\b|expect\()/;
/** Their addresses name XML namespaces and schemas. */
const NAMESPACE_HOST = /^(www\.w3\.org|schemas?\.[\w.]+|json-schema\.org|purl\.org)$/;
const ADDRESS_NAME = /url|uri\b|endpoint|base|api|host|server|webhook|origin/i;
const LINK_NAME =
  /doc|help|home_?page|schema|namespace|xmlns|\bns\b|referr?er|\borigin\b|information|link|href|licen|website|html_url|repo|source|reference|\bsrc\b/i;

/** Reports the hosts that the code calls, and gives the one that each statement names, for a download to be traced to. */
export function scanContacts(statements: Statement[], scan: Scan): Map<Statement, string> {
  const goesOnline = statements.some(({ code }) => GOES_ONLINE.test(code) || REQUEST.test(code));
  const hosts = new Map<Statement, string>();
  // Whatever it is called, a variable that a request is given holds an address.
  const requested = new Set(
    statements.flatMap(({ code }) => (goesOnline && FIRST_ARGUMENT.exec(code)?.[1]) || []),
  );
  for (const statement of statements) {
    const { code, literals } = statement;
    if (literals.length === 0 || (PRINTS.test(code) && !REQUEST.test(code))) continue;
    const target = /^[^=(\n]{0,100}=(?!=)/.exec(code.trimStart())?.[0] ?? '';
    const isRequested = requested.has(/(\w+)(: ?\w+)? ?=$/.exec(target)?.[1] ?? '');
    const isCall = isRequested || REQUEST.test(code) || (goesOnline && MAY_REQUEST.test(code));
    const isShared = /^export const [A-Z]/.test(target);
    for (const literal of literals) {
      const host = hostIn(literal, statement);
      if (host === undefined || NAMESPACE_HOST.test(host)) continue;
      const label = labelOf(literal, statement);
      if ((LINK_NAME.test(label) && !isRequested) || isCompared(literal, statement)) continue;
      const isNamed = (ADDRESS_NAME.test(label) || ADDRESS_NAME.test(target)) && !LINK_NAME.test(target);
      const isWrapped = WRAPPER.test(textBefore(literal.offset, statement));
      if (!isCall && !isWrapped && !(isNamed && (goesOnline || isShared))) continue;
      if (!hosts.has(statement)) hosts.set(statement, host);
      if (host !== UNKNOWN_HOST || isCall) scan.see('contacts-host', host, literal.offset);
    }
  }
  const blind = goesOnline && hosts.size === 0 && statements.find(isBlindRequest);
  if (blind)
    scan.see(
      'contacts-host',
      UNKNOWN_HOST,
      blind.offset + Math.max(blind.code.search(REQUEST), blind.code.search(CONNECTS)),
    );
  return hosts;
}

function hostIn({ text, offset }: Literal, statement: Statement): string | undefined {
  if (/\s/.test(text.slice(0, 500).replace(/\{[^{}]*\}/g, '')) || /^\w+:\/\/$/.test(text)) return undefined;
  const isBare =
    /((HTTPS?Connection|(SMTP|IMAP4)(_SSL)?|FTP)\(|connect(ion)?\(\(|\bhost(name)?\s?[:=])\s?["']$/.test(
      textBefore(offset, statement),
    );
  return hostOf(isBare && !text.includes('/') ? `https://${text}` : text);
}

const textBefore = (offset: number, { code, offset: start }: Statement) =>
  code.slice(Math.max(0, offset - start - 60), offset - start);

/** The key or keyword that a value is given for. */
function labelOf(literal: Literal, statement: Statement): string {
  const before = textBefore(literal.offset, statement);
  const named = /(\w+)\s?[:=]\s*f?["'`]$/.exec(before)?.[1];
  if (named || !/["']:\s*f?["'`]$/.test(before)) return named ?? '';
  return statement.literals[literal.index - 1]?.text ?? '';
}

function isCompared({ offset }: Literal, statement: Statement): boolean {
  return /([=!]=|\.(starts_?with|includes|replace|removeprefix)\()\s?\(?["'`]$/i.test(
    textBefore(offset, statement),
  );
}

/** A request whose address is worked out elsewhere. One that starts with `/` goes to the page's own server. */
function isBlindRequest({ code, literals }: Statement): boolean {
  return (
    (REQUEST.test(code) || CONNECTS.test(code)) &&
    !/\b(function|def) fetch|\basync fetch\(|^\s*fetch\(.*\{\s*$/.test(code.slice(0, 200)) &&
    !/^\.?\//.test(literals[0]?.text ?? '')
  );
}
