import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { hasTag } from '../../library/collections.ts';
import type { Library } from '../../model/library.ts';
import { dataResult, PART_LENGTH, READ_ONLY, summaryOf } from './answer.ts';

const inputSchema = z.object({
  tag: z.string().optional().describe('Only the skills with this tag.'),
  offset: z.int().min(0).default(0).describe('The nextOffset of the previous call.'),
});

export function addListTool(server: McpServer, library: Library): void {
  const description =
    'List the available skills by name, each with what it is for. A long list comes in parts: ' +
    'call again with nextOffset. To find the skill for a task, skill_search is quicker.';
  server.registerTool(
    'skill_list',
    { title: 'List skills', description, inputSchema, annotations: READ_ONLY },
    ({ tag, offset }) => {
      const all = tag ? library.skills.filter(hasTag(tag)) : library.skills;
      const skills = [];
      let length = 0;
      for (const summary of all.slice(offset).map(summaryOf)) {
        if (length >= PART_LENGTH) break;
        length += JSON.stringify(summary).length;
        skills.push(summary);
      }
      const nextOffset = offset + skills.length;
      return dataResult({ total: all.length, skills, ...(nextOffset < all.length && { nextOffset }) });
    },
  );
}
