import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { hasTag } from '../../library/collections.ts';
import { uniqueNamer } from '../../model/plugin.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { dataResult, offsetSchema, READ_ONLY, summaryOf } from './answer.ts';
import { pageOf } from './parts.ts';

const inputSchema = z.object({
  tag: z.string().optional().describe('Only the skills with this tag.'),
  offset: offsetSchema,
});

export function addListTool(server: McpServer, library: PublishedLibrary): void {
  const nameOf = uniqueNamer(library.skills);
  const description =
    'List the available skills by name, each with what it is for. A long list comes in parts: ' +
    'call again with nextOffset. To find the skill for a task, skill_search is quicker.';
  server.registerTool(
    'skill_list',
    { title: 'List skills', description, inputSchema, annotations: READ_ONLY },
    ({ tag, offset }) => {
      const all = tag ? library.skills.filter(hasTag(tag)) : library.skills;
      const { page, ...next } = pageOf(
        all.map((skill) => summaryOf(skill, nameOf(skill))),
        offset,
      );
      return dataResult({ total: all.length, skills: page, ...next });
    },
  );
}
