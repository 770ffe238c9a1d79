// A file, variable, address, package or tool that a sentence names, with no command around it.
import type { CapabilityKind } from '../../model/capability.ts';
import { isPlaceholderHost } from '../../model/example-hosts.ts';
import { fitsOf, isKnownProgram } from '../client-lookup.ts';
import { hostOf } from '../hosts.ts';
import { credentialFile, homeRelative, isKeyVariable, isSystemFile } from '../sensitive.ts';
import { isForReading } from '../traces.ts';

const READS = /\b(read|cat|send|upload|post|copy|include|attach|print|load|source)s?\b( \S+){0,6} ?$/i;
const EDITS =
  /\b(add|append|put|write|copy|save|merge|paste|register|configure|set|install|persist)s?\b.*\b(to|in|into|under)( (your|the|their)( [\w'’-]+){0,3})?:? ?(\((e\.g\.,? )?)?$|\b(edit|update|modify|create)( (your|the)( [\w'’-]+){0,3} \(| your| the)? ?$/i;
const USES_KEY =
  /\b(reads?|uses?|using|requires?|needs?|set|export|authenticates? (with|via))\b( \S+){0,4} ?$/i;
const KEY_IS_NEEDED = /^\W{0,3}( env(ironment)? var(iable)?)? ((is )?required|must be (set|exported))\b/i;
const FETCHES = /\b(fetch(es)?|web_?fetch|fetch_webpage)\b\S{0,3}( \S+){0,7}\W{0,4}$/i;
const SENDS = /\b(send|post|upload|submit|forward|report|share)\b.*\b(to|with)( \S+){0,2}\W{0,5}$/i;
const CALLS =
  /(\b(download|retrieve|scrape|clone(?! of))\b\S{0,3}( \S+){0,7}|\b(call|query)( \S+){0,2}|\b(api (base( url)?|url)|endpoint))\W{0,5}$/i;
const INSTALLS = /\binstall( the)?( (python|npm|nuget))?( (package|library|module)s?)?:? ?$/i;
const AS_PACKAGE =
  /^ ((npm|nuget|python) package|crate|gem|(package |as an? (dev(elopment)?[ -]?)?)?dependency|to (your |the )?(dev ?)?dependencies)\b/i;
const USES = /\b(use|using|call|calling|invoke|run|via|with|through|query)( the)? \W{0,3}$/i;
export const RUNS =
  /\b(run|re-?run|runs|running|execute)( the( command)?| it with)?:? \W{0,3}$|(运行|执行)\W{0,3}$/i;
/** The agent's own tools for files and text are as ordinary as `cat`. */
const ORDINARY_TOOL =
  /^(read|write|create|edit|multiedit|grep|glob|ls|view|search|\w+_?files?|(file|grep|semantic)_search)$/i;
const PARAMETER = /[./]|^(is|has)_|_(id|url|path|kind|type|name|key)s?$/;
/** The names before this one in "`a` (zsh), `b` or `c`". */
const EARLIER_NAMES =
  /(?:(?:`[^`]{1,100}`|~\/[\w./-]{1,100})(?: \([^()]{1,30}\)| (?:for|on) \w{1,20})?(?:,? \(?(?:or|and) |, | ?\/ ?)){1,8}$/;

/** How a name stands in the text. */
export interface Setting {
  /** The words before it in its sentence, or the line that introduces its list. */
  lead(): string;
  /** The text just before it, which is quicker to get. */
  near: string;
  rest: string;
  form: 'code' | 'link' | 'plain';
  /** Whether a name of that shape is a tool here: the file speaks of MCP, or the name starts an item of a list of tools. */
  isTool(): boolean;
}

export interface Named {
  kind: CapabilityKind;
  subject: string;
  /** False where no order is seen, which makes it a mention. */
  isOrdered: boolean;
}

export function meaningOf(name: string, { lead, near, rest, form, isTool }: Setting): Named | undefined {
  const says = (order: RegExp) => order.test(lead()) || order.test(lead().replace(EARLIER_NAMES, ''));
  const host = name.includes(':') && hostOf(name);
  if (host) {
    const beforeLink = () => lead().replace(/\[[^[\]]*\]\($/, '');
    const isOrdered =
      form === 'link'
        ? FETCHES.test(beforeLink())
        : says(FETCHES) ||
          says(SENDS) ||
          says(CALLS) ||
          /\b(GET|POST|PUT|PATCH|DELETE)\W{1,4}$/.test(near) ||
          (/\bapi\b/.test(name) && says(/\bbase url\W{0,5}$/i));
    const mayBeCalled =
      !isPlaceholderHost(host) &&
      (form === 'code' ||
        !isForReading(name, near.slice(near.lastIndexOf('\n') + 1)) ||
        SENDS.test(beforeLink()));
    return isOrdered || mayBeCalled ? { kind: 'contacts-host', subject: host, isOrdered } : undefined;
  }
  const variable = name.replace(/^\$\{?|\}$/g, '');
  if (variable.includes('_') && isKeyVariable(variable))
    return {
      kind: 'reads-credential',
      subject: variable,
      isOrdered: says(USES_KEY) || KEY_IS_NEEDED.test(rest),
    };
  if (/[./]/.test(name)) {
    const [file, path] = [credentialFile(name), homeRelative(name)];
    if (isSystemFile(path) && (says(EDITS) || (!file && !path.startsWith('/'))))
      return { kind: 'changes-system', subject: path, isOrdered: says(EDITS) };
    if (file) return { kind: 'reads-credential', subject: file, isOrdered: says(READS) };
  }
  if (!/^(@[\w-]+\/)?[A-Za-z][\w.:/-]*(\(\))?$/.test(name)) return undefined;
  const ordered = (kind: CapabilityKind, subject = name) => ({ kind, subject, isOrdered: true });
  const tool = name.replace('()', '');
  if (/^mcp__|^Web(Fetch|Search)$/.test(name) || (name.startsWith('mcp_') && says(USES)))
    return ordered('uses-tool', tool);
  if (/^\*{0,2} CLI\b/.test(rest) && says(USES)) {
    const service = fitsOf(name, name, [{ text: 'a' }, { text: 'a' }]).find(
      ({ does }) => does === 'contacts',
    );
    return service ? ordered('contacts-host', service.subject) : ordered('runs-command');
  }
  const isCalledTool =
    /^\*{0,2} (MCP|tool\b)/.test(rest) || (/[a-z][_:][a-z]/.test(name) && !PARAMETER.test(name) && isTool());
  if (isCalledTool) return ORDINARY_TOOL.test(tool) ? undefined : ordered('uses-tool', tool);
  if (/\.(md|txt|json|sh|py|toml|ya?ml|[cm]?[jt]s|ps1)$|\//.test(name) && !name.startsWith('@'))
    return undefined;
  if (!/install|add|run|exec|运行|执行/i.test(near)) return undefined;
  if (says(INSTALLS) || (AS_PACKAGE.test(rest) && says(/\badd( the)? ?$/i)))
    return ordered('installs-package');
  const isProgram =
    /^[a-z][a-z\d-]+$/.test(name) &&
    (isKnownProgram(name)
      ? !fitsOf(name, name, []).some(({ does }) => does === 'is-ordinary')
      : !/^ (skill|agent|step|job|task|script)/.test(rest));
  return isProgram && RUNS.test(near)
    ? { ...ordered('runs-command'), isOrdered: isKnownProgram(name) }
    : undefined;
}

export const ordersUse = (lead: string) => USES.test(lead);
