import type { FileSource } from '../../files/file-source.ts';
import { unreadDocument } from '../../markdown/read-document.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import { codeOf } from '../../model/errors.ts';
import type { Fact } from '../../model/facts.ts';
import { sha256 } from '../../model/hashes.ts';
import { once } from '../../model/lazy.ts';
import { limits } from '../../model/limits.ts';
import { pathFrom, type LibraryPath } from '../../model/paths.ts';
import type { Skill, SkillFile } from '../../model/skill.ts';
import { compareText } from '../../model/text.ts';
import type { SkillPlace } from '../discover/discovery.ts';
import { folderNameOf } from '../discover/identify.ts';
import type { DocumentReader } from './document-reader.ts';
import { readContent } from './file-content.ts';
import { readMetadata } from './metadata.ts';
import { findBoundary, findSections } from './sections.ts';

export type ParsedFile = Readonly<Omit<SkillFile, 'links'>>;

/** What a skill's own files say. It knows of no other skill, and never changes, so snapshots share it. */
export interface ParsedSkill {
  readonly place: SkillPlace;
  readonly folderName: string;
  readonly metadata: Readonly<ReturnType<typeof readMetadata>>;
  readonly entry: ParsedFile & { readonly document: MarkdownDocument };
  /** Sorted by path, the entry included. */
  readonly files: readonly ParsedFile[];
  /** What else is received with it. */
  readonly extras: readonly ParsedFile[];
  readonly facts: readonly Fact[];
  /** Needs the entry's body, which a lazy library has not parsed yet. */
  outline(): Pick<Skill, 'sections' | 'boundary'>;
}

export interface SkillReading {
  source: FileSource;
  readDocument: DocumentReader;
  sectionKindOf(heading: string): string | undefined;
  isChanged(location: LibraryPath): boolean;
}

/** A file past a limit is left out, and that is recorded. One with the bytes it had `before` keeps its document. */
export async function parseSkill(
  place: SkillPlace,
  { source, readDocument, sectionKindOf, isChanged }: SkillReading,
  before?: ParsedSkill,
): Promise<ParsedSkill> {
  const facts: Fact[] = [];
  const earlier = new Map(
    [...(before?.files ?? []), ...(before?.extras ?? [])].map((file) => [file.location, file]),
  );
  function describe(location: LibraryPath): ParsedFile {
    const { size = 0, executable = false, realPath } = source.files.get(location) ?? {};
    const path = location === place.entry ? 'SKILL.md' : pathFrom(place.location, location);
    return { path, location, size, executable, ...(realPath !== undefined && { realPath }) };
  }
  async function withDocument(file: ParsedFile): Promise<ParsedFile | undefined> {
    const { location, size } = file;
    if (size > limits.markdownBytes) {
      const document = unreadDocument({ kind: 'limit-exceeded', limit: 'markdownBytes', offset: 0 });
      return { ...file, document };
    }
    const known = earlier.get(location);
    if (known?.document && known.digest && !isChanged(location))
      return { ...file, digest: known.digest, document: known.document };
    const bytes = await source.read(location).catch((error: unknown) => {
      const code = codeOf(error);
      if (code === undefined) throw error;
      facts.push({ kind: 'read-failed', location, code });
    });
    if (!bytes) return undefined;
    const digest = sha256(bytes);
    return {
      ...file,
      digest,
      document: (known?.digest === digest && known.document) || readDocument(bytes, digest),
    };
  }
  async function withContent(file: ParsedFile): Promise<ParsedFile> {
    const known = earlier.get(file.location);
    return known?.digest && !known.document && !isChanged(file.location)
      ? { ...known, ...file }
      : { ...file, ...(await readContent(source, file)) };
  }

  const entryFile = describe(place.entry);
  const others = place.files.filter((file) => file !== place.entry).map(describe);
  const supporting = withinLimits(entryFile, others, facts);
  const [read = entryFile, ...rest] = await Promise.all([
    withDocument(entryFile),
    ...supporting.map((file) =>
      /\.(md|markdown)$/i.test(file.path) ? withDocument(file) : withContent(file),
    ),
  ]);
  const entry = { ...read, document: read.document ?? unreadDocument() };
  const folderName = folderNameOf(place, source.name);
  return {
    place,
    folderName,
    metadata: readMetadata(entry.document, folderName),
    entry,
    files: [entry, ...rest.filter((file) => file !== undefined)].sort((left, right) =>
      compareText(left.path, right.path),
    ),
    extras: await Promise.all((place.extras ?? []).map(describe).map(withContent)),
    facts,
    outline: outlineOf(entry.document, sectionKindOf),
  };
}

/** Apart, so that the closure keeps neither the source nor the earlier skill alive. */
function outlineOf(
  document: MarkdownDocument,
  kindOf: SkillReading['sectionKindOf'],
): ParsedSkill['outline'] {
  return once(() => ({ sections: findSections(document, kindOf), boundary: findBoundary(document) }));
}

function withinLimits(entry: ParsedFile, files: ParsedFile[], facts: Fact[]): ParsedFile[] {
  const refuse = (location: string, limit: 'skillFiles' | 'fileBytes' | 'skillBytes') => {
    facts.push({ kind: 'over-limit', location, limit });
    return [];
  };
  if (files.length + 1 > limits.skillFiles) return refuse(entry.location, 'skillFiles');
  const kept = files.flatMap((file) =>
    file.size > limits.fileBytes ? refuse(file.location, 'fileBytes') : [file],
  );
  const bytes = kept.reduce((sum, file) => sum + file.size, entry.size);
  return bytes > limits.skillBytes ? refuse(entry.location, 'skillBytes') : kept;
}
