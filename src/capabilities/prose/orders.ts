import type { CapabilityKind } from '../../model/capability.ts';
import { hostOf } from '../hosts.ts';
import { credentialFile, homeRelative, isKeyVariable, isSystemFile } from '../sensitive.ts';
import { serviceNamed } from '../shell/services.ts';

const READS = /\b(read|cat|send|upload|post|copy|include|attach|print|load|source)s?\b( \S+){0,6} ?$/i;
const EDITS =
  /\b(add|append|put|write|copy|save|merge|paste|register|configure|set|install|persist)s?\b.*\b(to|in|into|under)( (your|the|their)( [\w'’-]+){0,3})?:? ?(\((e\.g\.,? )?)?$|\b(edit|update|modify|create)( (your|the)( [\w'’-]+){0,3} \(| your| the)? ?$/i;
const USES_KEY = /\b(reads?|uses?|using|requires?|needs?|authenticates? (with|via))\b( \S+){0,4} ?$/i;
const USES_CLIENT = /\b(use|using|via)( the)? $/i;
const KEY_IS_NEEDED = /^\W{0,3}( env(ironment)? var(iable)?)? ((is )?required|must be (set|exported))\b/i;
const FETCHES = /\b(fetch(es)?|web_?fetch|fetch_webpage)\b\S{0,3}( \S+){0,7}\W{0,4}$/i;
const CALLS =
  /(\b(download|retrieve|scrape|clone(?! of))\b\S{0,3}( \S+){0,7}|\b(call|query)( \S+){0,2}|\b(send|post|upload|submit)\b.*\bto( \S+){0,2}|\bapi (base( url)?|endpoint|url))\W{0,5}$/i;
/** A base address may be only for links that the skill writes, so it has to look like an API's. */
const BASE_URL = /\bbase url\W{0,5}$/i;
const LINK_TEXT = /\[[^[\]]*\]\($/;
const INSTALLS = /\binstall( the)?( (python|npm|nuget))?( (package|library|module)s?)?:? ?$/i;
const ADDS = /\badd( the)? ?$/i;
const AS_PACKAGE =
  /^ ((npm|nuget|python) package|crate|gem|(package |as an? (dev(elopment)?[ -]?)?)?dependency|to (your |the )?(dev ?)?dependencies)\b/i;
/** The names before this one in "`a` (zsh), `b` or `c`". */
const EARLIER_NAMES =
  /(?:(?:`[^`]{1,100}`|~\/[\w./-]{1,100})(?: \([^()]{1,30}\)| (?:for|on) \w{1,20})?(?:,? \(?(?:or|and) |, | ?\/ ?)){1,8}$/;
/** An order that names no command, at the start of a sentence or a step. */
export const PUSHES =
  /(?<=^[\s\d.*+-]{0,12}|[.:] |\b[Cc]ommit,? and |\bthen )[Pp]ush (?:(?:the|your) (?:\w+ )?(?:branch|commits?|tag)\b|(?:it |them )?to (?:the remote|origin)\b)/;

/** The words around a name in its sentence. */
export interface Sentence {
  lead: string;
  rest: string;
  /** A link is most often for further reading, so only an order to fetch it counts. */
  isLink?: boolean;
}

/** What a sentence orders done with a file, variable, address or package. */
export function orderAbout(
  name: string,
  { lead, rest, isLink }: Sentence,
): { kind: CapabilityKind; subject: string } | undefined {
  const says = (order: RegExp) => order.test(lead) || order.test(lead.replace(EARLIER_NAMES, ''));
  const service = USES_CLIENT.test(lead) && rest.startsWith(' CLI') && serviceNamed(name);
  if (service) return { kind: 'contacts-host', subject: service };
  const host = hostOf(name);
  if (host) {
    const isCalled = isLink
      ? FETCHES.test(lead.replace(LINK_TEXT, ''))
      : says(FETCHES) || says(CALLS) || (says(BASE_URL) && /\bapi\b/.test(name));
    return isCalled ? { kind: 'contacts-host', subject: host } : undefined;
  }
  const [file, path, variable] = [credentialFile(name), homeRelative(name), name.replace(/^\$/, '')];
  if (file && says(READS)) return { kind: 'reads-credential', subject: file };
  if (isKeyVariable(variable) && (says(USES_KEY) || KEY_IS_NEEDED.test(rest)))
    return { kind: 'reads-credential', subject: variable };
  if (isSystemFile(path) && says(EDITS)) return { kind: 'changes-system', subject: path };
  if (!/\b(install|add)\b/i.test(lead)) return undefined;
  const isPackage = /^(@[\w-]+\/)?[A-Za-z][\w.-]*$/.test(name) && !/\.(md|txt|json|sh|py|toml)$/.test(name);
  const isInstalled = says(INSTALLS) || (AS_PACKAGE.test(rest) && says(ADDS));
  return isPackage && isInstalled ? { kind: 'installs-package', subject: name } : undefined;
}
