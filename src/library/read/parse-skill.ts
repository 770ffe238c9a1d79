import type { FileSource } from '../../files/file-source.ts';
import { unreadDocument } from '../../markdown/read-document.ts';
import type { Config } from '../../model/config.ts';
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
import { findBoundary, findSections, sectionNamer } from './sections.ts';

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

/** Markdown that is not parsed yet has its `bytes`. */
type LoadedFile = ParsedFile & { bytes?: Uint8Array };

/** A skill's files as plain data, which any thread can parse. */
export interface LoadedSkill extends Pick<ParsedSkill, 'place' | 'folderName' | 'extras' | 'facts'> {
  /** The entry comes first. */
  files: LoadedFile[];
  group: string;
  skeleton: Config['skeleton'];
}

export interface SkillReading extends Pick<LoadedSkill, 'skeleton'> {
  source: FileSource;
  isChanged(location: LibraryPath): boolean;
}

/** A file past a limit is left out, and that is recorded. One with the bytes it had `before` keeps its document. */
export async function loadSkill(
  { place, group }: Pick<LoadedSkill, 'place' | 'group'>,
  { source, skeleton, isChanged }: SkillReading,
  before?: ParsedSkill,
): Promise<LoadedSkill> {
  const facts: Fact[] = [];
  const earlier = new Map(
    [...(before?.files ?? []), ...(before?.extras ?? [])].map((file) => [file.location, file]),
  );
  function describe(location: LibraryPath): ParsedFile {
    const { size = 0, executable = false, realPath } = source.files.get(location) ?? {};
    const path = location === place.entry ? 'SKILL.md' : pathFrom(place.location, location);
    return { path, location, size, executable, ...(realPath !== undefined && { realPath }) };
  }
  async function withMarkdown(file: ParsedFile): Promise<LoadedFile | undefined> {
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
    const document = known?.digest === digest && known.document;
    return document ? { ...file, digest, document } : { ...file, digest, bytes };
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
  const [entry = { ...entryFile, document: unreadDocument() }, ...rest] = await Promise.all([
    withMarkdown(entryFile),
    ...supporting.map((file) =>
      /\.(md|markdown)$/i.test(file.path) ? withMarkdown(file) : withContent(file),
    ),
  ]);
  return {
    place,
    folderName: folderNameOf(place, source.name),
    group,
    skeleton,
    files: [entry, ...rest.filter((file) => file !== undefined)],
    extras: await Promise.all((place.extras ?? []).map(describe).map(withContent)),
    facts,
  };
}

export function parseSkill(loaded: LoadedSkill, readDocument: DocumentReader): ParsedSkill {
  const { place, folderName, extras, facts } = loaded;
  const files = loaded.files.map(({ bytes, ...file }) =>
    bytes ? { ...file, document: readDocument(bytes, file.digest ?? '') } : file,
  );
  const entry = files[0] as ParsedSkill['entry'];
  return {
    place,
    folderName,
    metadata: readMetadata(entry.document, folderName),
    entry,
    files: files.sort((left, right) => compareText(left.path, right.path)),
    extras,
    facts,
    outline: outlineOf(entry.document, loaded.skeleton),
  };
}

/** Apart, so that the closure keeps none of the bytes alive. */
function outlineOf(document: MarkdownDocument, skeleton: Config['skeleton']): ParsedSkill['outline'] {
  return once(() => ({
    sections: findSections(document, sectionNamer(skeleton)),
    boundary: findBoundary(document),
  }));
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
