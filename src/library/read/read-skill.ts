import { posix } from 'node:path';
import type { FileSource } from '../../files/file-source.ts';
import { pathFrom } from '../../model/paths.ts';
import { unreadDocument } from '../../markdown/read-document.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import { codeOf } from '../../model/errors.ts';
import type { Fact } from '../../model/facts.ts';
import { limits } from '../../model/limits.ts';
import type { Skill, SkillFile } from '../../model/skill.ts';
import { compareText, formatBytes } from '../../model/text.ts';
import { isNeverPublished, type SkillPlace } from '../discover/discovery.ts';
import { readMetadata } from './metadata.ts';
import { findBoundary, findSections } from './sections.ts';

export interface SkillReading {
  source: FileSource;
  readDocument(bytes: Uint8Array): MarkdownDocument;
  sectionKindOf(heading: string): string | undefined;
  facts: Fact[];
}

/** Reads one skill, unconnected to any other. A file past a limit is left out, and that is recorded. */
export async function readSkill(
  place: SkillPlace,
  { source, readDocument, sectionKindOf, facts }: SkillReading,
): Promise<Skill> {
  const found: Fact[] = [];
  const describe = (location: string): SkillFile => {
    const { size = 0, executable = false } = source.files.get(location) ?? {};
    const path = location === place.entry ? 'SKILL.md' : pathFrom(place.path, location);
    return { path, location, size, executable, links: [] };
  };
  async function readMarkdown({ location, size }: SkillFile): Promise<MarkdownDocument> {
    if (size > limits.markdownBytes) {
      const message = `The file is larger than ${formatBytes(limits.markdownBytes)}, the limit for Markdown.`;
      return unreadDocument({
        kind: 'limit-exceeded',
        message,
        hint: 'Split it into smaller files.',
        offset: 0,
      });
    }
    return readDocument(await source.read(location));
  }

  // A link to `.env` would publish it under another name.
  const isPublishable = (location: string) => !isNeverPublished(source.files.get(location)?.realPath ?? '');
  const entryFile = describe(place.entry);
  const others = place.files.filter((file) => file !== place.entry && isPublishable(file)).map(describe);
  const supporting = withinLimits(entryFile, others, found);
  const unreadable = new Set<SkillFile>();
  await Promise.all(
    [entryFile, ...supporting.filter((file) => /\.(md|markdown)$/i.test(file.path))].map(async (file) => {
      file.document = await readMarkdown(file).catch((error: unknown) => {
        const code = codeOf(error);
        if (code === undefined) throw error;
        found.push({ kind: 'read-failed', location: file.location, code });
        unreadable.add(file);
        return undefined;
      });
    }),
  );

  const entry = { ...entryFile, document: entryFile.document ?? unreadDocument() };
  const folderName = place.path === '.' ? source.name : posix.basename(place.path);
  const bareName = place.oneFile ? folderName.replace(/\.md$/i, '') : folderName;
  const metadata = readMetadata(entry.document, bareName);
  const skill: Skill = {
    ...metadata,
    slug: metadata.name,
    path: place.path,
    folderName: bareName,
    oneFile: place.oneFile,
    layer: 'library',
    group: '',
    entry,
    files: [entry, ...supporting.filter((file) => !unreadable.has(file))].sort((left, right) =>
      compareText(left.path, right.path),
    ),
    sections: findSections(entry.document, sectionKindOf),
    boundary: findBoundary(entry.document),
    children: [],
    relations: [],
    overrides: [],
  };
  facts.push(...found.map((fact) => ({ ...fact, skill })));
  return skill;
}

function withinLimits(entry: SkillFile, files: SkillFile[], facts: Fact[]): SkillFile[] {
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
