import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { SkillsiteError } from '../../model/errors.ts';
import type { Library } from '../../model/library.ts';
import type { Skill } from '../../model/skill.ts';
import { formatBytes } from '../../model/text.ts';
import { bundledFiles, textOf } from '../../publish/bundle.ts';
import { fileNamed, skillNamed, someOf } from '../../publish/lookup.ts';
import { mediaTypeOf } from '../media-type.ts';
import { skillUri } from '../skill-uri.ts';
import { HOW_TO_FIND, PART_LENGTH, READ_ONLY, textBlock, withRemedy } from './answer.ts';

/** Base64 makes this 5 MB, which is the most that common model APIs take. */
const IMAGE_BYTES = 3_750_000;

const inputSchema = z.object({
  name: z.string().describe("The skill's name."),
  path: z
    .string()
    .optional()
    .describe('A file of the skill, such as references/api.md. SKILL.md by default.'),
  offset: z.int().min(0).default(0).describe('Where to go on in a long file, as the previous call said.'),
});

export function addReadTool(server: McpServer, library: Library): void {
  const description =
    "Load a skill's instructions and the names of its files, or, given a path, one of those files.";
  server.registerTool(
    'skill_read',
    { title: 'Read a skill', description, inputSchema, annotations: READ_ONLY },
    withRemedy((input: z.output<typeof inputSchema>) => read(library, input)),
  );
}

async function read(library: Library, input: z.output<typeof inputSchema>): Promise<CallToolResult> {
  const skill = skillNamed(library.skills, input.name, HOW_TO_FIND);
  const { path, location } = fileNamed(skill, input.path || 'SKILL.md');
  const bytes = await library.read(location);
  const text = textOf(bytes);
  if (text === undefined) return binaryResult(skill, path, bytes);
  if (input.offset > text.length) {
    throw new SkillsiteError(`${path} ends at offset ${text.length}.`, 'Start from offset 0.');
  }

  const part = partOf(text, input.offset);
  const end = input.offset + part.length;
  const others = bundledFiles(skill)
    .map((file) => file.path)
    .filter((other) => other !== path);
  const content = [textBlock(part)];
  if (end < text.length) {
    content.push(
      textBlock(`The file goes on. Call skill_read again with offset ${end} (of ${text.length}).`),
    );
  } else if (path === 'SKILL.md' && others.length > 0) {
    content.push(textBlock(`Other files of this skill, for skill_read's path: ${someOf(others)}.`));
  }
  return { content };
}

/** Ends at a line's end where there is one, and never inside a character. */
function partOf(text: string, offset: number): string {
  const part = text.slice(offset, offset + PART_LENGTH);
  if (offset + part.length === text.length) return part;
  return part.slice(0, part.lastIndexOf('\n') + 1) || part.replace(/\p{Surrogate}$/u, '');
}

function binaryResult(skill: Skill, path: string, bytes: Uint8Array): CallToolResult {
  const mimeType = mediaTypeOf(path);
  if (mimeType?.startsWith('image/') && bytes.length <= IMAGE_BYTES) {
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
