import { posix } from 'node:path';
import { CompletionItemKind, TextEdit, type CompletionItem, type Position } from 'vscode-languageserver';
import { isWithin, pathFrom } from '../model/paths.ts';
import { printable } from '../model/text.ts';
import { encodePath } from '../publish/addresses.ts';
import { KNOWN_KEYS } from '../validate/harness-keys.ts';
import { lineOf } from '../validate/lines.ts';
import { rangeOf, type OpenFile } from './places.ts';

export const TRIGGER_CHARACTERS = ['`', '(', '/', '[', '@'];

/** What has been typed of a reference, up to the cursor. */
const IN_LINK = /\]\(([^\s()#:]*)$/;
const IN_CODE = /^[^`]*(?:`[^`]*`[^`]*)*`([^\s`]*)$/;
const IN_MENTION = /(?:\[\[|(?:^|\s)(?:\*\*|[/@]))([\p{L}\p{N}-]*)$/u;

interface Offer extends Pick<CompletionItem, 'label' | 'kind' | 'detail'> {
  /** What to insert, if not the label. */
  text?: string;
}

export function completionsAt(open: OpenFile, position: Position): CompletionItem[] {
  const { document } = open.file;
  if (!document) return [];
  const before = lineOf(document, position.line + 1).slice(0, position.character);
  const { start, end } = rangeOf(document, document.frontmatter.span);
  const isInFrontmatter = start.line > 0 && start.line <= position.line && position.line < end.line;
  const [typed, offers] = isInFrontmatter ? inFrontmatter(open, before) : inBody(open, before);
  const range = { start: { ...position, character: position.character - typed.length }, end: position };
  return offers.map(({ text, ...offer }) => ({
    ...offer,
    textEdit: TextEdit.replace(range, text ?? offer.label),
  }));
}

function inFrontmatter({ library, skill, file }: OpenFile, before: string): [typed: string, Offer[]] {
  const [, name] = /^name: +([^\s#]*)$/.exec(before) ?? [];
  if (file !== skill.entry) return ['', []];
  if (name !== undefined) return [name, [{ label: skill.folderName, kind: CompletionItemKind.Value }]];
  if (!/^[\w-]*$/.test(before)) return ['', []];
  const houseKeys = Object.keys(library.config.fields ?? {}).filter((key) => !key.startsWith('metadata.'));
  const present = skill.entry.document.frontmatter.fields;
  return [
    before,
    [...new Set([...houseKeys, ...KNOWN_KEYS])]
      .filter((key) => !present.has(key))
      .map((key) => ({
        label: key,
        kind: CompletionItemKind.Property,
        text: `${key}: `,
      })),
  ];
}

function inBody(open: OpenFile, before: string): [typed: string, Offer[]] {
  const [, link] = IN_LINK.exec(before) ?? [];
  const [, code] = IN_CODE.exec(before) ?? [];
  const [, mention] = IN_MENTION.exec(before) ?? [];
  const path = link ?? code;
  if (path === undefined) return mention === undefined ? ['', []] : [mention, skillNames(open)];

  const folderEnd = path.lastIndexOf('/') + 1;
  const entries = entriesOf(open, path.slice(0, folderEnd));
  const offers =
    link === undefined
      ? [...entries, ...(folderEnd === 0 ? skillNames(open) : [])]
      : entries.map((entry) => ({ ...entry, text: encodePath(entry.label) }));
  return [path.slice(folderEnd), offers];
}

function skillNames({ library, skill }: OpenFile): Offer[] {
  return library.skills
    .filter((other) => other !== skill)
    .map(({ name, description }) => ({
      label: name,
      kind: CompletionItemKind.Reference,
      detail: printable(description),
    }));
}

/** The files and folders in `written`, which is a path from the open file's folder. */
function entriesOf({ library, file }: OpenFile, written: string): Offer[] {
  const folder = posix.join(posix.dirname(file.location), written, '.');
  const names = new Set<string>();
  for (const location of library.locations) {
    if (location === file.location || location === folder || !isWithin(folder, location)) continue;
    names.add(pathFrom(folder, location).replace(/(?<=\/).*/s, ''));
  }
  return Array.from(names, (label) => ({
    label,
    kind: label.endsWith('/') ? CompletionItemKind.Folder : CompletionItemKind.File,
  }));
}
