import type { CapabilityContext } from '../../model/capability.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import { scanProjectFile, type ProjectFormat } from '../project/scan-project-file.ts';
import type { Scanner } from '../scanner.ts';
import { mayBeCommand, shellOf } from '../shell/scan-shell.ts';
import type { ReadLanguage, Scan } from '../sighting.ts';
import { orderAbout } from './orders.ts';
import { labelsBadExample, labelsGoodExample, warnsOff } from './tone.ts';

const LANGUAGES: [RegExp, ReadLanguage][] = [
  [/^(bash|sh|shell|zsh|fish|console|terminal|http|shell-?(script|session))$/, 'shell'],
  [/^(powershell|pwsh|ps1?|cmd|bat|batch)$/, 'powershell'],
  [/^(python3?|py)$/, 'python'],
  [/^([jt]sx?|[cm]js|javascript|typescript|node)$/, 'javascript'],
];
const UNLABELLED = /^(|text|txt|plaintext|plain|markdown|md)$/;
const FORMATS: [RegExp, ProjectFormat][] = [
  [/^(docker|dockerfile|containerfile)$/, 'dockerfile'],
  [/^(make|makefile|just)$/, 'makefile'],
  [/^json[c5]?$/, 'json'],
  [/^toml$/, 'toml'],
];

const OTHER_WAY =
  /^(or|alternatively|install|requires|macos|linux|windows|ubuntu|debian)\b[\w /()]{0,30}?[:,]? +(?=(sudo|npm|npx|pnpm|yarn|pip3?|pipx|uv|brew|apt|apt-get|dnf|winget|choco|scoop|cargo|go|gem|dotnet|curl) )/i;

export interface Surroundings {
  /** The heading or the line above gives the fence as an example of what not to do. */
  isWarning: boolean;
  /** It is in a SKILL.md or the like, and not in a file of reference. */
  isLoaded: boolean;
  /** The line above says to run it. */
  isToBeRun: boolean;
  /** The last sentence above it. */
  lead: string;
}

export function scanFence(
  text: string,
  fence: MarkdownDocument['fences'][number],
  { isWarning, isLoaded, isToBeRun, lead }: Surroundings,
  scanner: Scanner,
): void {
  const label = fence.language.toLowerCase();
  const language = LANGUAGES.find(([pattern]) => pattern.test(label))?.[1];
  // A manual can hold thousands of samples, and they would only be mentions.
  const isManualSample = !isLoaded && !isToBeRun && (language === 'python' || language === 'javascript');
  const format = FORMATS.find(([pattern]) => pattern.test(label))?.[1];
  if (isManualSample || (!language && !format && !UNLABELLED.test(label))) return;
  const source = text.slice(fence.start, fence.end);
  // Marks become spaces, so that offsets hold.
  const blank = (marks: string) => ' '.repeat(marks.length);
  const unfenced = /^(```|~~~)/.test(source)
    ? source.replace(/^.*/, blank).replace(/(?<![`~])[`~]{3,}$/, blank)
    : source;
  const code = /\n *>/.test(source.slice(source.lastIndexOf('\n')))
    ? unfenced.replace(/^[ >]+/gm, blank)
    : unfenced;
  // Agents run the Python of a SKILL.md. Its JavaScript is most often a sample of what the user's project might hold,
  // and Markdown is a template of a document.
  const isSample = /^(markdown|md)$/.test(label) || (language === 'javascript' && !isToBeRun);
  const isBadAt = badParts(code, isWarning);
  const contextAt = (offset: number): CapabilityContext =>
    isSample || isBadAt(offset - fence.start) ? 'mention' : 'instruction';
  const scan = scanner.within(contextAt);

  if (language === 'shell' || language === 'powershell') scanComments(code, fence.start, language, scan);
  if (language) scan.embedded(language, code, fence.start);
  else if (format) scanProjectFile(format, code, fence.start, contextAt, scanner);
  else {
    // It may be prose, in which one apostrophe would hide all that follows, so each line is read alone.
    for (const { 0: line, index } of code.matchAll(/(?:.*\\\n){0,50}.+/g))
      if (mayBeCommand(line)) scan.embedded(shellOf(line), line, fence.start + index);
      else if (line.includes('://')) scanAddress(line, fence.start + index, lead, scan);
  }
}

/** An address that the line above the fence says to fetch, or that a tool is called with. */
function scanAddress(line: string, start: number, above: string, scan: Scan): void {
  const { 0: address = '', index = 0 } = /\bhttps?:\/\/[^\s"'`)]{1,300}/.exec(line) ?? {};
  const before = line
    .slice(Math.max(0, index - 200), index)
    .replace(/[("':=]+/g, ' ')
    .trim();
  const order = orderAbout(address, { lead: before || above, rest: '' });
  if (order && !warnsOff(before || above)) scan.see(order.kind, order.subject, start + index);
}

/** In a fence, unlike a script, a comment speaks to the reader: it says where the lines go, or gives another way. */
function scanComments(code: string, start: number, language: ReadLanguage, scan: Scan): void {
  for (const { 0: whole, 1: comment = '', index } of code.matchAll(/(?<!\S)# (.+)/g)) {
    const offset = start + index + whole.length - comment.length;
    const other = OTHER_WAY.exec(comment)?.[0];
    if (other) scan.embedded(language, comment.slice(other.length), offset + other.length);
    if (!comment.includes('~/')) continue;
    for (const { 0: path, index: at } of comment.slice(0, 300).matchAll(/~\/[\w./-]*\w/g)) {
      const lead = comment.slice(0, at);
      const order = orderAbout(path, { lead, rest: '' });
      if (order?.kind === 'changes-system' && !warnsOff(lead))
        scan.see(order.kind, order.subject, offset + at);
    }
  }
}

/** A comment such as `# Bad` marks the lines below it, up to the next comment that follows a gap or says `# Good`. */
function badParts(code: string, isWarning: boolean): (offset: number) => boolean {
  let marks: Uint8Array | undefined;
  function mark(): Uint8Array {
    const bad = new Uint8Array(code.length + 1);
    let [isBad, isAfterGap] = [isWarning, false];
    for (const { 0: line, index } of code.matchAll(/.*\n?/g)) {
      const comment = /^\s*(?:#|\/\/|(?=[❌✅]))(.{0,80})/u.exec(line)?.[1];
      if (comment !== undefined && labelsBadExample(comment)) isBad = true;
      else if (comment !== undefined && labelsGoodExample(comment)) isBad = false;
      else if (comment !== undefined && isAfterGap) isBad = isWarning;
      isAfterGap = line.trim() === '';
      if (isBad || /# ?(❌|(bad|wrong|never)\b)/i.test(line)) bad.fill(1, index, index + line.length);
    }
    return bad;
  }
  return (offset) => (marks ??= mark())[offset] === 1;
}
