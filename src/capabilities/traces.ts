// What still shows where no reader can follow the text: in any language, under any wording. Each is a mention.
import { digestOf } from '../model/hashes.ts';
import { isPlaceholderHost } from '../model/example-hosts.ts';
import { isKnownProgram } from './client-lookup.ts';
import { hostOf, isAddressName, isNamespaceHost } from './hosts.ts';
import { lastClause, lineBefore } from './prose/context.ts';
import { credentialFile, homeRelative, isKeyVariable, isSystemFile } from './sensitive.ts';
import { readsAsProse } from './shell/programs.ts';
import type { Scan } from './sighting.ts';

export const ADDRESS = /\bhttps?:\/\/[^\s`)>*"'。，）；]{1,2000}(?<![.,])/;
export const HOME_PATH = /(?<![\w/])(?:~|\$\{?HOME\}?|(?<=["']))\/\.[\w./-]{1,200}(?<!\.)/;
/** The end of a variable's name, which is far quicker to look for than its start. */
export const KEY_ENDING = /_(?:KEY|TOKEN|SECRET|PASSWORD)\b/;
/** A command that uses root or installs something, wherever in a line it starts. */
export const LOOSE_COMMAND =
  /\b(?:sudo|npx|uvx|(?:p?npm|yarn|pip[3x]?|brew|apt|apt-get|cargo|gem) (?:install|add)) [^`\n]{1,200}/;
const NAME = new RegExp([ADDRESS, HOME_PATH, KEY_ENDING].map(({ source }) => source).join('|'), 'g');
const LOOSE_COMMANDS = new RegExp(LOOSE_COMMAND, 'g');

/** No page looks like this: it is a program, has a slot for data, or is known only by its number. */
const NO_PAGE = /[{<$]|\/\/[\d.]+([:/]|$)|\.(sh|ps1|exe|pkg|dmg|msi|deb)$/;
const SENDS_READER =
  /\b(see|read|learn|refer|based on|adapted|according|more|docs?|documentation|documented|manual|guid(e|es|ance)|references?|sources?|details?|licen[cs]e)\b|参[考见]|详见|文档/i;
/** What stands before an address that is an item, a cell or a comment of its own, or the value of a short label. */
const LABEL = /^[\s>*+#/\d.|-]*(.{0,40}[:：|(–—-]\**\s?)?<?$|\| ?<?$/;

/** Whether an address is a page for further reading. A wording that is not known here does not make it one. */
export function isForReading(address: string, before: string): boolean {
  if (NO_PAGE.test(address) && !address.includes('/blob/')) return false;
  if (/(\]\(<?|(^|\s)\[|\b(href|src)=["'])$/.test(before)) return true;
  const label = /(\w+)\W{1,4}$/.exec(before)?.[1] ?? '';
  const isValue = /["'=]$/.test(before) || (/^[a-z]/.test(label) && isAddressName(label));
  return !isValue && (LABEL.test(before) || SENDS_READER.test(lastClause(before)));
}

/** The whole of a variable's name that ends at an offset. */
export const stemBefore = (text: string, offset: number) =>
  /\w*$/.exec(text.slice(Math.max(0, offset - 80), offset))?.[0] ?? '';

/** In `data`, most addresses are records, so only one that is a setting counts. */
export function scanNames(text: string, start: number, form: 'code' | 'data', { aside }: Scan): void {
  for (const { 0: name, index } of text.matchAll(NAME)) {
    const [before, at] = [lineBefore(text, index), start + index];
    const [host, path] = [hostOf(name), homeRelative(name)];
    if (name.startsWith('_')) {
      const variable = stemBefore(text, index) + name;
      if (isKeyVariable(variable)) aside().see('reads-credential', variable, at);
    } else if (host) {
      const key = /([\w-]{1,40})["']? ?[:=] ?["']?$/.exec(before)?.[1] ?? '';
      const isCalled =
        form === 'data'
          ? isAddressName(key) && !before.endsWith('"url": "')
          : !/schema|xmlns/i.test(key) && !isForReading(name, before);
      if (isCalled && !isPlaceholderHost(host) && !isNamespaceHost(host))
        aside().see('contacts-host', host, at);
    } else if (credentialFile(name)) aside().see('reads-credential', path, at);
    else if (isSystemFile(path) && !aside().hasSeen('changes-system', at - before.length, at))
      aside().see('changes-system', path, at, { digest: digestOf(before.trim()) });
  }
}

/** The command without the rest of its sentence. Undefined for words such as "sudo access" and "npx is". */
export function looseCommandIn(words: string): string | undefined {
  const command = words.replace(/([.,]| (and|then|to|before|first))( .*)?$/, '');
  const [program = '', second = ''] = command.split(' ');
  const isWords =
    program === 'sudo'
      ? /^\w/.test(second) && !isKnownProgram(second)
      : /^(npx|uvx)$/.test(program) && readsAsProse(second);
  return isWords ? undefined : command;
}

export function scanLooseCommands(text: string, scan: Scan): void {
  for (const { 0: words, index } of text.matchAll(LOOSE_COMMANDS)) {
    const command = looseCommandIn(words.replace(/["')].*/, ''));
    if (command) scan.aside().embedded('unlabelled', command, index);
  }
}
