import { ProtocolError, ProtocolErrorCode, type Resource } from '@modelcontextprotocol/server';
import {
  DIRECTORY_MIME_TYPE,
  SKILL_LIMITS,
  SkillCatalogError,
  skillEntry,
  type Skill as SkillEntry,
  type SkillSource,
} from '@modelcontextprotocol/server/ext/skills';
import { messageOf } from '../model/errors.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import type { Skill } from '../model/skill.ts';
import { formatBytes } from '../model/text.ts';
import { bundledFiles, textOf } from '../library/published/bundle.ts';
import { binaryTypeOf, certainTypeOf, textTypeOf } from '../site/media-types.ts';
import { parseSkillUri, skillUri, uriFolderOf } from './skill-uri.ts';

const PAGE_SIZE = 100;

/**
 * The library for the skills extension. The SDK's own catalog would hash every file before the server
 * starts, and would offer a SKILL.md kept as a template as a skill.
 */
export function skillSource(library: PublishedLibrary, warn: (message: string) => void): SkillSource {
  const bySlug = new Map(library.skills.map((skill) => [skill.slug, skill]));
  const warned = new Set<Skill>();

  function warnOnce(skill: Skill, message: string): void {
    if (!warned.has(skill)) warn(`${skill.entry.location} ${message}`);
    warned.add(skill);
  }

  function locate(uri: string): { skill: Skill; path: string } | undefined {
    const parsed = parseSkillUri(uri).find(({ slug }) => bySlug.has(slug));
    const skill = parsed && bySlug.get(parsed.slug);
    return skill && { skill, path: parsed.path };
  }

  /** Made on each request, so its digests are those of the files as they now are. */
  async function entryOf(skill: Skill): Promise<SkillEntry | undefined> {
    const files = bundledFiles(skill);
    if (
      files.length > SKILL_LIMITS.files ||
      files.reduce((sum, file) => sum + file.size, 0) > SKILL_LIMITS.bytes
    ) {
      const limit = `${SKILL_LIMITS.files} files or ${formatBytes(SKILL_LIMITS.bytes)}`;
      warnOnce(skill, `is past the skills extension's limit of ${limit}, so a host may decline it.`);
    }
    try {
      const contents = files.map(async (file) => [file.path, await library.read(file.location)] as const);
      return await skillEntry(uriFolderOf(skill), Object.fromEntries(await Promise.all(contents)));
    } catch (error) {
      const reason = error instanceof SkillCatalogError ? error.problems[0]?.message : messageOf(error);
      warnOnce(skill, `is left out of skills/list, though the tools still serve it: ${reason}.`);
      return undefined;
    }
  }

  return {
    async list({ cursor }) {
      const start = cursor === undefined ? 0 : library.skills.findIndex((skill) => skill.slug === cursor);
      if (start === -1) throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Invalid cursor');
      const skills = [];
      for (const skill of library.skills.slice(start, start + PAGE_SIZE)) {
        const entry = await entryOf(skill);
        if (entry) skills.push(entry);
      }
      return { skills, nextCursor: library.skills[start + PAGE_SIZE]?.slug };
    },

    async get(uri) {
      const found = locate(uri);
      return found?.path === 'SKILL.md' ? entryOf(found.skill) : undefined;
    },

    async read(uri) {
      const found = locate(uri);
      const file = found && bundledFiles(found.skill).find(({ path }) => path === found.path);
      if (!file) return undefined;
      const bytes = await library.read(file.location);
      const text = textOf(bytes);
      return text === undefined
        ? { bytes, mimeType: binaryTypeOf(file.path) }
        : { text, mimeType: textTypeOf(file.path) ?? 'text/plain' };
    },

    async readDirectory(uri) {
      const found = locate(uri);
      const resources = found ? childrenOf(found.skill, found.path) : [];
      return resources.length > 0 ? { resources } : undefined;
    },

    async listResources() {
      return library.skills.map((skill) => ({
        uri: skillUri(skill, 'SKILL.md'),
        name: skill.slug,
        description: skill.description,
        mimeType: 'text/markdown',
      }));
    },
  };
}

function childrenOf(skill: Skill, folder: string): Resource[] {
  const prefix = folder && `${folder}/`;
  const children = new Map<string, Resource>();
  for (const { path, size } of bundledFiles(skill).filter((file) => file.path.startsWith(prefix))) {
    const [name = '', ...below] = path.slice(prefix.length).split('/');
    const facts =
      below.length > 0 ? { mimeType: DIRECTORY_MIME_TYPE } : { mimeType: certainTypeOf(name), size };
    children.set(name, { uri: skillUri(skill, prefix + name), name, ...facts });
  }
  return [...children.values()];
}
