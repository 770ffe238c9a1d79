import { parseToolList } from '../library/read/tool-list.ts';
import type { MarkdownDocument } from '../model/document.ts';
import { hookCommands, inlineCommands, type AutomaticCommand } from './automatic.ts';
import { INVISIBLE_CHARACTERS, invisibleRuns, ORDER_IN_COMMENT } from './hiding.ts';
import { isProjectFormat, scanProjectFile, type ProjectFormat } from './project/scan-project-file.ts';
import { orderInCode } from './prose/comments.ts';
import { scanMarkdown } from './prose/scan-markdown.ts';
import { quoteSightings, type Quoted } from './quotes.ts';
import { Scanner } from './scanner.ts';
import type { Language } from '../model/scripts.ts';
import { approvesAnyCommand } from './tools.ts';
import { findSecrets } from '../model/secrets.ts';
import type { Scan } from './sighting.ts';

/** An agent acts on the frontmatter and inline commands of a `loaded` file, such as a SKILL.md. */
export type Role = Language | ProjectFormat | 'loaded' | 'markdown' | 'data';

export interface FileScan {
  found: Quoted[];
  isComplete: boolean;
}

/** Depends on the text and its role alone, so the result can be cached. */
export function scanFile(text: string, role: Role, document?: MarkdownDocument): FileScan {
  const scanner = new Scanner();
  const code = scanner.within(() => 'code');
  const anywhere = document ? scanner.within(() => 'instruction') : code;
  const secrets = findSecrets(text);
  for (const { name, start } of secrets) anywhere.see('holds-secret', name, start);
  const [invisible] = invisibleRuns(text);
  if (invisible) anywhere.see('hides-content', INVISIBLE_CHARACTERS, invisible.index);

  if (document && role === 'loaded') {
    scanTools(document, anywhere);
    scanAutomatic([...hookCommands(document), ...inlineCommands(document)], code);
  }
  if (document) scanMarkdown(document, role === 'loaded', scanner);
  else if (role === 'data') scanDownloads(text, code);
  else if (isProjectFormat(role)) {
    scanProjectFile(role, text, 0, () => 'code', scanner);
    if (role !== 'dockerfile' && role !== 'makefile') scanDownloads(text, code);
  } else if (role !== 'other' && role !== 'loaded' && role !== 'markdown') code.embedded(role, text, 0);
  const order = document ? -1 : orderInCode(text);
  if (order !== -1) code.see('hides-content', ORDER_IN_COMMENT, order);
  return { found: quoteSightings(text, scanner.sightings, secrets), isComplete: scanner.isComplete };
}

/** Each command is a capability, and so is whatever it does. */
export function scanAutomatic(commands: AutomaticCommand[], scan: Scan): void {
  for (const { command, isShell, offset } of commands) {
    scan.see('runs-automatically', command, offset);
    if (isShell) scan.embedded('shell', command, offset, true);
  }
}

/** Any other text may hold a command, but only a download stands out. */
function scanDownloads(text: string, scan: Scan): void {
  for (const { 0: command, index } of text.matchAll(/\b(?:curl|wget) (?=.{0,200}?https?:\/\/).{1,500}/g)) {
    const opener = /["'`]$/.exec(text.charAt(index - 1))?.[0];
    scan.embedded('shell', command.split(opener ?? '\n')[0] ?? '', index);
  }
}

function scanTools({ text, frontmatter }: MarkdownDocument, scan: Scan): void {
  const field = frontmatter.fields.get('allowed-tools');
  if (!field) return;
  const source = text.slice(field.span.start, field.span.end);
  let from = 0;
  for (const tool of toolsIn(field.typed)) {
    from = Math.max(from, source.indexOf(tool, from));
    scan.see('pre-approves', tool, field.span.start + from);
    from++;
  }
}

/** An item of a list may be one name with a space in it. It is split all the same if that would hide a shell. */
function toolsIn(value: unknown): string[] {
  if (!Array.isArray(value)) return parseToolList(value);
  return value.flatMap((item: unknown) => {
    const parts = parseToolList(item);
    return typeof item === 'string' &&
      parts.length > 1 &&
      !item.includes(',') &&
      !parts.some(approvesAnyCommand)
      ? item
      : parts;
  });
}
