import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { SkillsiteError } from '../../model/errors.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import type { Skill } from '../../model/skill.ts';
import { skillOrSuccessor } from '../../model/successor.ts';
import { formatBytes, someOf, truncate } from '../../model/text.ts';
import { bundledFiles, textOf } from '../../library/published/bundle.ts';
import { fileNamed } from '../../publish/lookup.ts';
import { binaryTypeOf } from '../../site/media-types.ts';
import { skillUri } from '../skill-uri.ts';
import { HOW_TO_FIND, READ_ONLY, textBlock, withRemedy } from './answer.ts';
import { firstPart } from './parts.ts';

/** Base64 makes this 5 MB, which is the most that common model APIs take. */
const IMAGE_BYTES = 3_750_000;
const MODEL_IMAGE = /^image\/(png|jpeg|gif|webp)$/;
const FILE_LIST_LENGTH = 4000;

const inputSchema = z.object({
  name: z.string().describe("The skill's name, or plugin:name."),
  path: z
    .string()
    .optional()
    .describe('A file of the skill, such as references/api.md. SKILL.md by default.'),
  offset: z.int().min(0).default(0).describe('Where to go on in a long file, as the previous call said.'),
});

export function addReadTool(server: McpServer, library: PublishedLibrary): void {
  const description =
    "Load a skill's instructions and the names of its files, or, given a path, one of those files.";
  server.registerTool(
    'skill_read',
    { title: 'Read a skill', description, inputSchema, annotations: READ_ONLY },
    withRemedy((input: z.output<typeof inputSchema>) => read(library, input)),
  );
}

async function read(library: PublishedLibrary, input: z.output<typeof inputSchema>): Promise<CallToolResult> {
  const { skill, notes } = skillOrSuccessor(library, input.name, HOW_TO_FIND);
  const { path, location } = fileNamed(skill, input.path || 'SKILL.md');
  const bytes = await library.read(location);
  const text = textOf(bytes);
  if (text === undefined) return binaryResult(skill, path, bytes);
  if (input.offset > text.length) {
    throw new SkillsiteError(`${path} ends at offset ${text.length}.`, 'Start from offset 0.');
  }

  const fileList = path === 'SKILL.md' ? otherFilesOf(skill) : undefined;
  const part = firstPart(text.slice(input.offset), [...notes, fileList].join(' '));
  const end = input.offset + part.length;
  const note =
    end < text.length
      ? `The file goes on. Call skill_read again with offset ${end} (of ${text.length}).`
      : fileList;
  return { content: [part, ...notes, ...(note ? [note] : [])].map(textBlock) };
}

function otherFilesOf(skill: Skill): string | undefined {
  const others = bundledFiles(skill).flatMap(({ path }) => (path === 'SKILL.md' ? [] : [path]));
  if (others.length === 0) return undefined;
  const list = someOf(others);
  return `Other files of this skill, for skill_read's path: ${list.length > FILE_LIST_LENGTH ? truncate(list, FILE_LIST_LENGTH) : list}.`;
}

function binaryResult(skill: Skill, path: string, bytes: Uint8Array): CallToolResult {
  const mimeType = binaryTypeOf(path);
  if (MODEL_IMAGE.test(mimeType) && bytes.length <= IMAGE_BYTES) {
    return { content: [{ type: 'image', mimeType, data: Buffer.from(bytes).toString('base64') }] };
  }
  const uri = skillUri(skill, path);
  return {
    content: [
      textBlock(
        `${path} is not UTF-8 text (${formatBytes(bytes.length)}). Its bytes are the resource ${uri}.`,
      ),
      { type: 'resource_link', uri, name: path, mimeType, size: bytes.length },
    ],
  };
}
