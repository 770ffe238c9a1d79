import { frontmatterHooks, frontmatterServers } from '../library/plugins/handlers.ts';
import { parseToolList } from '../library/read/tool-list.ts';
import type { MarkdownDocument } from '../model/document.ts';
import { digestOf } from '../model/hashes.ts';
import type { Language } from '../model/scripts.ts';
import { findSecrets } from '../model/secrets.ts';
import { inlineCommands, scanAutomatic } from './automatic.ts';
import { isDataFormat, scanData, scanScriptBlock, type DataFormat } from './data/scan-data.ts';
import { INVISIBLE_CHARACTERS, invisibleRuns, ORDER_IN_COMMENT } from './hiding.ts';
import { pinOpenEnded } from './open-ended.ts';
import { ordersInCode } from './prose/comments.ts';
import { scanMarkdown } from './prose/scan-markdown.ts';
import { quoteSightings, type Quoted } from './quotes.ts';
import { Scanner } from './scanner.ts';
import { approvesAnyCommand } from './sensitive.ts';
import { scanDownloads } from './shell/scan-shell.ts';
import type { Scan } from './sighting.ts';
import { scanLooseCommands, scanNames } from './traces.ts';

/** An agent acts on the frontmatter and inline commands of a `loaded` file, such as a SKILL.md. */
export type Role = Language | DataFormat | 'loaded' | 'markdown' | 'data';

export interface FileScan {
  found: Quoted[];
  isComplete: boolean;
  /** The names of the files that it runs, with the language that each is run as. */
  runs?: [name: string, language: Language][];
}

/** Depends on the text and its role alone, so the result can be cached. */
export function scanFile(text: string, role: Role, document?: MarkdownDocument): FileScan {
  const scanner = new Scanner();
  const code = scanner.within(() => 'code');
  const anywhere = document ? scanner.within(() => 'instruction') : code;
  const secrets = findSecrets(text);
  for (const { name, start } of secrets) anywhere.see('holds-secret', name, start);
  const invisible = invisibleRuns(text);
  if (invisible[0]) {
    const digest = digestOf(invisible.map(([run]) => run).join(' '));
    anywhere.see('hides-content', INVISIBLE_CHARACTERS, invisible[0].index, { digest });
  }

  if (document && role === 'loaded') scanLoaded(document, anywhere, code);
  if (document) scanMarkdown(document, role === 'loaded', scanner);
  else if (isDataFormat(role)) {
    // What these change is an image or a build machine, and not the user's system.
    const isElsewhere = role === 'dockerfile' || role === 'yaml';
    scanData(
      role,
      text,
      scanner.within((_, kind) => (isElsewhere && kind === 'changes-system' ? 'mention' : 'code')),
    );
  } else if (role === 'data' || role === 'other') scanDownloads(text, 0, code);
  else if (role !== 'loaded' && role !== 'markdown') code.embedded(role, text, 0);
  if (role === 'python') scanScriptBlock(text, code);
  for (const { index } of document ? [] : ordersInCode(text))
    code.see('hides-content', ORDER_IN_COMMENT, index);
  // An agent may be told to follow any file.
  if (role === 'data' || role === 'json' || role === 'yaml' || role === 'toml') {
    scanLooseCommands(text, code);
    scanNames(text, 0, 'data', code);
  }
  if (document ?? (role === 'data' || isDataFormat(role))) pinOpenEnded(scanner.sightings, text, document);
  return {
    found: quoteSightings(text, scanner.sightings, secrets),
    isComplete: scanner.isComplete,
    runs: [...scanner.runs],
  };
}

function scanLoaded(document: MarkdownDocument, instruction: Scan, code: Scan): void {
  scanTools(document, instruction);
  const handlers = [...frontmatterHooks(document, ''), ...frontmatterServers(document, '')];
  const lineEnds = handlers.length > 0 ? [...document.text.slice(0, document.bodyStart).matchAll(/\n/g)] : [];
  for (const handler of handlers) scanAutomatic(handler, (lineEnds[handler.line - 2]?.index ?? 0) + 1, code);
  for (const { command, offset } of inlineCommands(document)) {
    code.see('runs-automatically', command, offset);
    code.embedded('shell', command, offset, true);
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
